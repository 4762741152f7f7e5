package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.bench.queue.DrainRound;
import dev.offshoot.bench.queue.Side;
import dev.offshoot.harness.Database;
import dev.offshoot.harness.ServerPlan;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;

/** The one-INSERT drain when every round trip to the database takes a millisecond longer. */
public class DrainDistant implements Workload {
  @Override
  public void run(Bench bench) throws Exception {
    ServerPlan plan = bench.ownServer();
    Database near = bench.database();
    try (SlowLink link = new SlowLink(near.port(), Duration.ofMillis(1))) {
      Database far = new Database(link.port(), near.name(), near.user(), near.password());
      plan.database(far);
      Side.prepare(bench);
      var parameters = Map.of("writes", true, "url", far.url());
      int count = bench.size(10_000, 2000);
      Callable<Double> ours = Side.OFFSHOOT.trial(bench, DrainRound.class, count, parameters);
      Callable<Double> peer = Side.DB_SCHEDULER.trial(bench, DrainRound.class, count, parameters);
      bench.warm(25, ours);
      bench.warm(12, peer);
      bench
          .compare("Drain tasks with one INSERT, database 1 ms away", Unit.PER_SECOND, ours)
          .against(Side.DB_SCHEDULER.title, 1, peer)
          .warmUps(0)
          .run();
    }
  }
}
