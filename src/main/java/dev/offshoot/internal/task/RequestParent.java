package dev.offshoot.internal.task;

/** Stands in for a task when a plain bean is a parent. It has no place and no unit of work. */
public final class RequestParent implements AutoCloseable {
  final LinkLevel level;

  public RequestParent(Dispatcher dispatcher) {
    TaskRequest request =
        new TaskRequest(
            dispatcher.programs().request(),
            dispatcher.platform().callers().current(),
            (task, completion) -> {});
    RunningTask task = dispatcher.create(request.withoutPlace());
    task.markStarted(dispatcher.platform().clock().instant());
    level = LinkLevel.first(task);
    task.children().requestChannels = level.channels;
  }

  /** Frees the children, which carry on, and ends the channels. */
  @Override
  public void close() {
    level.close();
    level.task.tidy();
  }
}
