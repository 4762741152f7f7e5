package dev.offshoot.internal.task;

/** A bean that hears of every task, for metrics, traces and the console. It must be quick. */
public interface TaskObserver {
  /** Runs on the thread that asks for the task. */
  default void submitted(RunningTask task) {}

  /** Runs on the task's thread, before its program. */
  default void started(RunningTask task) {}

  /** Runs where {@link Origin#ended} does, just before it. */
  default void ended(RunningTask task, Completion completion) {}
}
