package dev.offshoot.embedded.shop;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Marks every response and every error that the shop's own providers handle. */
@Provider
public class ShopProviders implements ExceptionMapper<Throwable>, ContainerResponseFilter {
  @Override
  public Response toResponse(Throwable failure) {
    int status =
        failure instanceof WebApplicationException web ? web.getResponse().getStatus() : 503;
    return Response.status(status).type("text/plain").entity("The shop is sorry").build();
  }

  @Override
  public void filter(ContainerRequestContext request, ContainerResponseContext response) {
    response.getHeaders().add("X-Shop", "open");
  }
}
