package dev.offshoot.bench.queue;

import jakarta.enterprise.context.RequestScoped;
import jakarta.json.JsonObject;
import java.time.Instant;
import javax.sql.DataSource;

/**
 * Tasks a second, from the first task's start until the last one's end is stored. With data, the
 * clock starts once the backlog is stored, as a side may fetch all of it before its first task.
 */
@RequestScoped
public class DrainRound extends Round {
  @Override
  double measure(Contender contender, Tally tally, DataSource pool, JsonObject parameters)
      throws Exception {
    contender.backlog(tally.size());
    long stored = tally.payload().length > 0 ? Tally.micros(Instant.now()) : Long.MAX_VALUE;
    awaitFinished(contender, tally, pool);
    long micros = Tally.micros(Instant.now()) - Math.min(stored, tally.times().min().orElseThrow());
    tally.checkEachRanOnce(pool);
    return tally.size() * 1e6 / micros;
  }
}
