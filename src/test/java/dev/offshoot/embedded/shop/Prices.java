package dev.offshoot.embedded.shop;

import dev.offshoot.Offshoot;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

/** An anonymous page that runs a child. */
@Path("prices")
@RequestScoped
public class Prices {
  @Inject Offshoot offshoot;

  @GET
  @Path("{transid}")
  public String price(@PathParam("transid") String transid) {
    return offshoot.run(transid, offshoot.channel("QUOTE")).fetch().channel().text("PRICE");
  }

  @Transid("PRICE")
  public static class Quote implements Program {
    @Override
    public void run(Task task) {
      task.output().put("PRICE", "42");
    }
  }
}
