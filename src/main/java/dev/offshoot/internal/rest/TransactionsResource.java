package dev.offshoot.internal.rest;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.operation.TaskOperations;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.concurrent.CompletionStage;

/** {@code /transactions}: runs one and answers with its channel. */
@Shared
public class TransactionsResource implements RestResource {
  private final TaskOperations tasks;
  private final Bodies bodies;

  @Inject
  TransactionsResource(TaskOperations tasks, Bodies bodies) {
    this.tasks = tasks;
    this.bodies = bodies;
  }

  @Override
  public String segment() {
    return "transactions";
  }

  @POST
  @Path("{transid}")
  public CompletionStage<Response> run(@PathParam("transid") String transid, InputStream body) {
    return tasks
        .run(
            transid,
            channel ->
                ChannelJson.read(bodies.object(body).allowing("containers", "binary"), channel))
        .thenApply(completion -> Replies.ok(ChannelJson.write(completion).build()));
  }
}
