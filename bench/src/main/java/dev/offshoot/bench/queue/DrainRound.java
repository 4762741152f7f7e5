package dev.offshoot.bench.queue;

import jakarta.enterprise.context.RequestScoped;
import jakarta.json.JsonObject;
import java.time.Instant;
import javax.sql.DataSource;

/** Tasks a second, from the first task's start until the last one's end is stored. */
@RequestScoped
public class DrainRound extends Round {
  @Override
  double measure(Contender contender, Tally tally, DataSource pool, JsonObject parameters)
      throws Exception {
    contender.backlog(tally.size());
    awaitFinished(contender, tally, pool);
    long micros = Tally.micros(Instant.now()) - tally.times().min().orElseThrow();
    tally.checkEachRanOnce(pool);
    return tally.size() * 1e6 / micros;
  }
}
