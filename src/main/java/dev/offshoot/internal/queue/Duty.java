package dev.offshoot.internal.queue;

import java.time.Duration;

/**
 * A bean's periodic work. Every server runs each duty once its database is open, and then at
 * intervals, one after another on one thread and outside any transaction. Work that must be
 * punctual, or is slow, should be an entry instead.
 */
public interface Duty {
  /** The pause after each run. */
  Duration interval();

  void run();

  /** Whether claims and all other duties wait until this one has run once without failing. */
  default boolean comesFirst() {
    return false;
  }
}
