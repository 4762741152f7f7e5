package dev.offshoot.internal.rest;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.operation.SequenceOperations;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.core.Response;
import java.util.Map;

/** {@code /watchers}: as {@code /sequences}, but its list holds only the watchers. */
@Shared
public class WatchersResource extends SequencesResource {

  @Inject
  WatchersResource(SequenceOperations sequences) {
    super(sequences);
  }

  @Override
  public String segment() {
    return "watchers";
  }

  @GET
  @Override
  public Response list() {
    return Replies.ok(
        Map.of(
            "watchers",
            sequences.list().stream().filter(one -> one.watcher().isPresent()).toList()));
  }
}
