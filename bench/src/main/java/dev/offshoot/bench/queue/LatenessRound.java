package dev.offshoot.bench.queue;

import jakarta.enterprise.context.RequestScoped;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/**
 * The 99th percentile, in milliseconds, of how far from its due time a task begins, early or late.
 * A task is stored every 10 ms, for half a second later.
 */
@RequestScoped
public class LatenessRound extends Round {
  private static final Duration APART = Duration.ofMillis(10);
  private static final Duration AHEAD = Duration.ofMillis(500);

  @Override
  double measure(Contender contender, Tally tally, DataSource pool, JsonObject parameters)
      throws Exception {
    contender.idle();
    Instant first = Instant.now().plus(AHEAD).truncatedTo(ChronoUnit.MILLIS);
    long[] due = new long[tally.size()];
    for (int number = 0; number < due.length; number++) {
      Instant turn = first.plus(APART.multipliedBy(number));
      Thread.sleep(Math.max(0, Duration.between(Instant.now(), turn).toMillis()));
      contender.schedule(number, turn.plus(AHEAD));
      due[number] = Tally.micros(turn.plus(AHEAD));
    }
    awaitFinished(contender, tally, pool);
    tally.checkEachRanOnce(pool);
    if (contender instanceof OffshootQueue
        && IntStream.range(0, due.length).anyMatch(n -> tally.ranAt(n) < due[n])) {
      throw new IllegalStateException("A task began before it was due.");
    }
    long[] off =
        IntStream.range(0, due.length)
            .mapToLong(n -> Math.abs(tally.ranAt(n) - due[n]))
            .sorted()
            .toArray();
    return off[(int) Math.ceil(off.length * 0.99) - 1] / 1000.0;
  }
}
