package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Comparison;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.bench.queue.LatenessRound;
import dev.offshoot.bench.queue.Side;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** How punctual tasks are. JobRunr is left out: it looks for due jobs only every five seconds. */
public class Lateness implements Workload {
  @Override
  public void run(Bench bench) throws Exception {
    Side.prepare(bench);

    Comparison comparison =
        bench.compare(
            "Lateness p99 at 100 starts a second", Unit.MILLISECONDS, round(bench, Side.OFFSHOOT));
    for (Side peer : List.of(Side.DB_SCHEDULER, Side.TIMERS, Side.QUARTZ, Side.DBOS)) {
      if (peer.takesPart(bench)) {
        comparison.against(peer.title, 2, round(bench, peer));
      }
    }
    comparison.run();
  }

  private static Callable<Double> round(Bench bench, Side side) {
    return side.trial(bench, LatenessRound.class, bench.size(300, 100), Map.of());
  }
}
