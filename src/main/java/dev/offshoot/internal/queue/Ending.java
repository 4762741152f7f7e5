package dev.offshoot.internal.queue;

import dev.offshoot.internal.store.Move;

/** How a run ended, which the {@link Settler} has yet to store. */
sealed interface Ending {
  StartedTask task();

  /** It succeeded, outside any unit of work. */
  record Finished(StartedTask task) implements Ending {}

  /** It goes elsewhere. */
  record Moved(StartedTask task, Move move) implements Ending {}

  /**
   * It abended.
   *
   * @param at in {@link DatabaseClock#ticks}
   */
  record Failed(StartedTask task, Retries.Cause cause, String abcode, String reason, long at)
      implements Ending {}
}
