package dev.offshoot.bench.queue;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Trial;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** The contenders, as a workload names them from outside the server. */
public enum Side {
  OFFSHOOT("Offshoot", 20_000),
  DB_SCHEDULER("db-scheduler", 20_000),
  JOBRUNR("JobRunr", 4_000),
  QUARTZ("Quartz", 1_000),
  DBOS("DBOS", 4_000),
  TIMERS("Liberty persistent timers", 2_000);

  public final String title;

  /** Tasks in a drain. The slower peers get fewer, so that every round lasts some seconds. */
  public final int backlog;

  Side(String title, int backlog) {
    this.title = title;
    this.backlog = backlog;
  }

  /** Gives Offshoot as many workers as the peers have. */
  public static void prepare(Bench bench) {
    bench.set("offshoot.max-tasks", Tally.WORKERS);
  }

  /** Quick mode leaves out the two slowest to start and to run. */
  public boolean takesPart(Bench bench) {
    return !bench.isQuick() || isFast();
  }

  public boolean isFast() {
    return this != JOBRUNR && this != QUARTZ;
  }

  /** A trial of this side with so many tasks. */
  public Callable<Double> trial(
      Bench bench, Class<? extends Trial> type, int count, Map<String, ?> more) {
    Map<String, Object> parameters = new HashMap<>(more);
    parameters.put("side", name());
    parameters.put("count", count);
    parameters.putIfAbsent("url", bench.database().url());
    parameters.put("user", bench.database().user());
    parameters.put("password", bench.database().password());
    return bench.trial(type, parameters);
  }
}
