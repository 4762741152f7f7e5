package dev.offshoot.internal.task;

import static java.util.Objects.requireNonNull;

import dev.offshoot.AbendException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Whether a task is bound to abend. Its lock makes a purge fall wholly before or after a commit,
 * and keeps the purge's interrupt from reaching the thread's next task.
 */
final class Fate {
  private volatile @Nullable AbendException abend;
  private @Nullable Thread thread;
  private boolean committing;
  private boolean settled;
  private long purgedAt;

  @Nullable AbendException abend() {
    return abend;
  }

  void check() {
    AbendException due = abend;
    if (due != null) {
      throw due;
    }
  }

  /** Records an abend on the task's own thread, and returns the first one, to throw. */
  synchronized AbendException doom(AbendException cause) {
    if (abend == null) {
      abend = cause;
    }
    return requireNonNull(abend);
  }

  synchronized boolean purge(AbendException cause) {
    if (settled) {
      return false;
    }
    if (abend == null) {
      abend = cause;
    }
    purgedAt = purgedAt == 0 ? System.nanoTime() : purgedAt;
    if (thread != null && !committing) {
      thread.interrupt();
    }
    return true;
  }

  /** Says yes once for each such period that the task goes on after a purge, unless committing. */
  synchronized boolean isIgnoringPurge(Duration grace) {
    if (purgedAt == 0 || settled || committing || System.nanoTime() - purgedAt < grace.toNanos()) {
      return false;
    }
    purgedAt = System.nanoTime();
    return true;
  }

  synchronized void attach() {
    check();
    thread = Thread.currentThread();
  }

  /** Shields a commit from interrupts. After the last one begins, a purge is too late. */
  synchronized void beginCommit(boolean last) {
    check();
    committing = true;
    settled = last;
  }

  /** Delivers the interrupt of a purge that came during the commit. */
  synchronized void endCommit() {
    committing = false;
    if (purgedAt != 0 && thread != null) {
      thread.interrupt();
    }
  }

  /**
   * Puts the task beyond purging. On its own thread, also clears any interrupt that it was sent.
   */
  synchronized void settle() {
    settled = true;
    if (thread == Thread.currentThread()) {
      Thread.interrupted();
    }
    thread = null;
  }
}
