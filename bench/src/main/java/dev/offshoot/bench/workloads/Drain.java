package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Comparison;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.bench.queue.DrainRound;
import dev.offshoot.bench.queue.Side;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.Callable;

/** How fast a backlog is run, by Offshoot and by each peer. */
public class Drain implements Workload {
  @Override
  public void run(Bench bench) throws Exception {
    Side.prepare(bench);

    compare(bench, "Drain empty tasks, at least once", false);
    bench.forgetHistory();
    compare(bench, "Drain tasks with one INSERT, exactly once", true);
  }

  private static void compare(Bench bench, String name, boolean writes) throws Exception {
    for (Side side : Side.values()) {
      if (side.isFast()) {
        bench.warm(writes ? 16 : 5, drain(bench, side, writes));
      }
    }
    Comparison comparison =
        bench.compare(name, Unit.PER_SECOND, drain(bench, Side.OFFSHOOT, writes));
    for (Side peer : EnumSet.complementOf(EnumSet.of(Side.OFFSHOOT))) {
      if (peer.takesPart(bench)) {
        double writing = peer == Side.DBOS || peer == Side.TIMERS ? 3 : 1.5;
        comparison.against(peer.title, writes ? writing : 5, drain(bench, peer, writes));
      }
    }
    comparison.warmUps(bench.size(1, 0)).run();
  }

  static Callable<Double> drain(Bench bench, Side side, boolean writes) {
    boolean quickest = side == Side.OFFSHOOT || side == Side.DB_SCHEDULER;
    int count = quickest && !writes ? 3 * side.backlog : side.backlog;
    return side.trial(
        bench, DrainRound.class, bench.size(count, count / 5), Map.of("writes", writes));
  }
}
