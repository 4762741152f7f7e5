package dev.offshoot.internal.container;

import jakarta.enterprise.context.control.RequestContextController;
import jakarta.inject.Inject;
import java.util.concurrent.Executor;

/** Runs a task in a request scope: a new one, or the HTTP request's if it is on that thread. */
@Shared
class RequestScopes implements Executor {
  private final RequestContextController controller;

  @Inject
  RequestScopes(RequestContextController controller) {
    this.controller = controller;
  }

  @Override
  public void execute(Runnable task) {
    boolean activated = controller.activate();
    try {
      task.run();
    } finally {
      if (activated) {
        controller.deactivate();
      }
    }
  }
}
