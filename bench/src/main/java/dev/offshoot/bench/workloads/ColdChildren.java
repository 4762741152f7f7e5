package dev.offshoot.bench.workloads;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Stopwatch;
import dev.offshoot.bench.Trial;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonObject;
import java.util.Map;

/** The time for 200 blocking children, as the first work of a new server in every round. */
public class ColdChildren implements Workload {
  private static final String BLOCK = "BENCH-BLOCK";
  private static final int WIDTH = 200;
  private static final int MILLIS = 500;

  @Override
  public void run(Bench bench) throws Exception {
    bench.ownServer();
    bench
        .compare(
            "200 children that block 500 ms, cold server", Unit.MILLISECONDS, () -> cold(bench))
        .against("the slowest child", 1 / 1.2, () -> (double) MILLIS)
        .warmUps(0)
        .rounds(bench.size(5, 1))
        .run();
  }

  private static double cold(Bench bench) throws Exception {
    bench.stopServer();
    return bench.trial(Ours.class, Map.of()).call();
  }

  @Transid(BLOCK)
  public static class Block implements Program {
    @Override
    public void run(Task task) throws InterruptedException {
      Thread.sleep(MILLIS);
    }
  }

  @RequestScoped
  public static class Ours implements Trial {
    @Inject private FanOut fanOut;

    @Override
    public double measure(JsonObject parameters) throws Exception {
      return Stopwatch.millis(() -> fanOut.children(WIDTH, BLOCK, fanOut.channel()));
    }
  }
}
