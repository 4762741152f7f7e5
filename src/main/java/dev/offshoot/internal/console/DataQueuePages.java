package dev.offshoot.internal.console;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.operation.DataQueueOperations;
import jakarta.inject.Inject;
import java.util.Map;

/** The data queues and their depths. */
@Shared
final class DataQueuePages implements Pages {
  private final DataQueueOperations queues;

  @Inject
  DataQueuePages(DataQueueOperations queues) {
    this.queues = queues;
  }

  @Override
  public void addTo(Routes routes) {
    routes.page("data-queues", query -> Map.of("queues", queues.list()));
  }
}
