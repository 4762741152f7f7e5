package dev.offshoot.internal.task;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The task that the calling thread is running. */
public final class CurrentTask {
  private static final ThreadLocal<@Nullable LinkLevel> LEVEL = new ThreadLocal<>();

  private CurrentTask() {}

  /** Returns the task, which is never the stand-in for a request. */
  public static Optional<RunningTask> get() {
    LinkLevel level = LEVEL.get();
    return level == null || level.task.isRequest() ? Optional.empty() : Optional.of(level.task);
  }

  static @Nullable LinkLevel level() {
    return LEVEL.get();
  }

  /** Says whether the calling code acts for this task. A request's own code has no link level. */
  static boolean is(RunningTask task) {
    LinkLevel level = LEVEL.get();
    return level == null ? task.isRequest() : level.task.equals(task);
  }

  /** Returns the level to {@link #restore}. */
  static @Nullable LinkLevel enter(LinkLevel level) {
    LinkLevel outer = LEVEL.get();
    LEVEL.set(level);
    return outer;
  }

  static void restore(@Nullable LinkLevel outer) {
    LEVEL.set(outer);
  }
}
