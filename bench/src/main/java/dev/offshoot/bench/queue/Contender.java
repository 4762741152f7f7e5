package dev.offshoot.bench.queue;

import java.time.Instant;

/** A queue under test. Its tasks are numbered, and each calls {@link Tally#run} with its number. */
interface Contender extends AutoCloseable {
  /** Stores tasks 0 to count - 1, all due, and lets none run until all are stored. */
  void backlog(int count) throws Exception;

  /** Starts the workers with nothing stored, for tasks that {@link #schedule} then adds. */
  default void idle() throws Exception {}

  /** Stores one task, durably. */
  void schedule(int number, Instant due) throws Exception;

  /** A query that returns a row while any of its tasks is not recorded as finished. */
  String unfinished();

  /** Stops the workers, so that they cost the next contender nothing. */
  @Override
  default void close() {}
}
