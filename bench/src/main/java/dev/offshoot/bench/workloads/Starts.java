package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.bench.queue.IssueRound;
import dev.offshoot.bench.queue.IssueRound.Way;
import dev.offshoot.bench.queue.Side;
import java.util.Map;

/** How fast tasks are stored. To join a transaction, db-scheduler uses Liberty's pool as we do. */
public class Starts implements Workload {
  @Override
  public void run(Bench bench) throws Exception {
    Side.prepare(bench);
    compare(bench, "START inside the caller's transaction", Way.IN_TRANSACTION, 1);
    compare(bench, "START from 20 callers with no transaction", Way.ALONE, 2);
    compare(bench, "START in bulk", Way.BULK, 2);
  }

  private static void compare(Bench bench, String name, Way way, double target) throws Exception {
    int count = bench.size(20_000, 3000) * (way == Way.BULK ? 4 : 1);
    var parameters = Map.of("way", way.name(), "managed", way == Way.IN_TRANSACTION);
    Side peer = Side.DB_SCHEDULER;
    bench
        .compare(
            name, Unit.PER_SECOND, Side.OFFSHOOT.trial(bench, IssueRound.class, count, parameters))
        .against(peer.title, target, peer.trial(bench, IssueRound.class, count, parameters))
        .warmUps(bench.size(3, 1))
        .run();
  }
}
