package dev.offshoot.bench.queue;

import dev.offshoot.bench.Stopwatch;
import jakarta.enterprise.context.RequestScoped;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import javax.sql.DataSource;

/** Tasks stored a second, for a time too far ahead for any to run. */
@RequestScoped
public class IssueRound extends Round {
  /** How the tasks are stored. */
  public enum Way {
    /** By 20 callers, each task in a JTA transaction of its caller's. */
    IN_TRANSACTION,
    /** By 20 callers, with no transaction. */
    ALONE,
    /** By one caller, a thousand to a call. */
    BULK
  }

  private static final int BATCH = 1000;

  @Override
  double measure(Contender contender, Tally tally, DataSource pool, JsonObject parameters)
      throws Exception {
    Issuer issuer = (Issuer) contender;
    Way way = Way.valueOf(parameters.getString("way"));
    int count = tally.size();
    Instant due = Instant.now().plus(Duration.ofDays(1));
    double millis = Stopwatch.millis(() -> issue(issuer, way, count, due));
    long stored = Sql.number(pool, "SELECT count(*) FROM " + issuer.table());
    if (stored != count) {
      throw new IllegalStateException(stored + " of " + count + " tasks were stored");
    }
    Sql.execute(pool, "DELETE FROM " + issuer.table());
    Sql.execute(pool, "VACUUM " + issuer.table());
    return count * 1000 / millis;
  }

  private void issue(Issuer issuer, Way way, int count, Instant due) throws Exception {
    Callers callers = new Callers(threads);
    switch (way) {
      case IN_TRANSACTION ->
          callers.share(
              Tally.WORKERS,
              count,
              number -> {
                transaction.begin();
                issuer.schedule(number, due);
                transaction.commit();
              });
      case ALONE -> callers.share(Tally.WORKERS, count, number -> issuer.schedule(number, due));
      case BULK ->
          callers.share(1, count / BATCH, n -> issuer.scheduleAll(n * BATCH, (n + 1) * BATCH, due));
    }
  }
}
