package dev.offshoot.internal.store;

import static dev.offshoot.internal.store.Settlements.SQL;

import java.time.Duration;

/** Keeps the table of finished entries bounded. */
public final class History {
  private static final int ROWS_PER_STATEMENT = 10_000;

  private History() {}

  /**
   * Deletes what is older than {@code age}, and what is not among the latest {@code size}. Kept
   * output goes by age alone, so that a busy hour cannot take a result from its client.
   */
  public static void prune(Session session, Duration age, int size) {
    deleteAll(session.sql(SQL, "history.prune").with("age", age));
    session
        .sql(SQL, "history.oldestKept")
        .with("skipped", size - 1)
        .first(row -> row.number("finished"))
        .ifPresent(oldest -> deleteAll(session.sql(SQL, "history.prune").with("before", oldest)));
  }

  private static void deleteAll(Query prune) {
    prune.with("limit", ROWS_PER_STATEMENT);
    int deleted;
    do {
      deleted = prune.update();
    } while (deleted == ROWS_PER_STATEMENT && !Thread.currentThread().isInterrupted());
  }
}
