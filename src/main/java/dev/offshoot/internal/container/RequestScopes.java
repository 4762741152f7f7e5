package dev.offshoot.internal.container;

import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.concurrent.Executor;

/** Runs a task in a request scope: a new one, or the HTTP request's if it is on that thread. */
@Shared
class RequestScopes implements Executor {
  // Not a RequestContextController: one shared by threads forgets which of them it must deactivate.
  @Override
  @ActivateRequestContext
  public void execute(Runnable task) {
    task.run();
  }
}
