package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.bench.queue.DrainRound;
import dev.offshoot.bench.queue.Side;
import java.util.Map;

/** The one-INSERT drain when each task carries data that does not compress. */
public class DrainPayloads implements Workload {
  @Override
  public void run(Bench bench) throws Exception {
    Side.prepare(bench);
    compare(bench, "1 kB", 1 << 10, bench.size(20_000, 3000));
    compare(bench, "1 MB", 1 << 20, bench.size(200, 40));
  }

  private static void compare(Bench bench, String size, int bytes, int count) throws Exception {
    var parameters = Map.of("writes", true, "bytes", bytes);
    Side peer = Side.DB_SCHEDULER;
    bench
        .compare(
            "Drain tasks with one INSERT and " + size + " of data",
            Unit.PER_SECOND,
            Side.OFFSHOOT.trial(bench, DrainRound.class, count, parameters))
        .against(peer.title, 1, peer.trial(bench, DrainRound.class, count, parameters))
        .run();
  }
}
