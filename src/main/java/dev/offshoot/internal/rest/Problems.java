package dev.offshoot.internal.rest;

import dev.offshoot.OffshootException;
import dev.offshoot.internal.text.Detailed;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Turns every failure into an RFC 9457 problem, and never into a stack trace. */
public class Problems implements ExceptionMapper<Throwable> {
  private static final Logger LOG = Logger.getLogger(Problems.class.getName());

  @Override
  public Response toResponse(Throwable failure) {
    if (failure instanceof java.util.concurrent.CompletionException && failure.getCause() != null) {
      return toResponse(failure.getCause());
    }
    if (failure instanceof OffshootException refused) {
      Map<String, Object> members = new LinkedHashMap<>();
      members.put("condition", refused.condition().name());
      members.put("resp", refused.resp());
      members.put("resp2", refused.resp2());
      int status = Detailed.httpStatusOf(refused);
      if (refused instanceof Detailed detailed) {
        members.putAll(detailed.details());
      }
      return problem(Response.status(status), status, refused.getMessage(), members);
    }
    if (failure instanceof WebApplicationException unserved) {
      Response response = unserved.getResponse();
      return problem(
          Response.fromResponse(response),
          response.getStatus(),
          "The API does not serve this method, path, parameter or media type.",
          Map.of());
    }
    String reference = UUID.randomUUID().toString();
    LOG.log(Level.SEVERE, failure, () -> "API call " + reference + " failed.");
    return problem(
        Response.serverError(),
        500,
        "The call failed. The server's log has the cause under " + reference + ".",
        Map.of());
  }

  private static Response problem(
      Response.ResponseBuilder response, int status, String detail, Map<String, Object> members) {
    Response.Status known = Response.Status.fromStatusCode(status);
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("type", "about:blank");
    body.put("title", known == null ? "Unprocessable Content" : known.getReasonPhrase());
    body.put("status", status);
    body.put("detail", detail);
    body.putAll(members);
    if (status == 503 || status == 429) {
      response.header("Retry-After", 1);
    }
    return Replies.json(response, body).type("application/problem+json").build();
  }
}
