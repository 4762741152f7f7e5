package dev.offshoot.bench.queue;

import java.time.Instant;

/** A contender whose scheduling calls are timed, one at a time and in bulk. */
interface Issuer extends Contender {
  /** Stores the tasks numbered from up to, but not including, to, in one call. */
  void scheduleAll(int from, int to, Instant due) throws Exception;

  /** The name of the table that holds one row for each task that is not yet due. */
  String table();
}
