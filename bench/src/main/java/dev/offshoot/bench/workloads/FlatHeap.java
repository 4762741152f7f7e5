package dev.offshoot.bench.workloads;

import dev.offshoot.Channel;
import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Trial;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonObject;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Map;

/** The live heap after one parent has run and freed a million children, while it still runs. */
public class FlatHeap implements Workload {
  @Override
  public void run(Bench bench) throws Exception {
    int children = bench.size(1_000_000, 100_000);
    bench
        .compare(
            "Live heap after one parent frees its children",
            Unit.PERCENT,
            bench.trial(Growth.class, Map.of("children", children)))
        .against("the heap before them", 0.95, () -> 100.0)
        .warmUps(1)
        .run();
  }

  @RequestScoped
  public static class Growth implements Trial {
    private static final int WIDTH = 8;

    @Inject private FanOut fanOut;

    @Override
    public double measure(JsonObject parameters) {
      Channel channel = fanOut.channel().put("PAYLOAD", new byte[1024]);
      long before = liveBytes();
      for (int left = parameters.getInt("children"); left > 0; left -= WIDTH) {
        fanOut.children(WIDTH, FanOut.NOTHING, channel);
      }
      return 100.0 * liveBytes() / before;
    }

    static long liveBytes() {
      MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
      memory.gc();
      return memory.getHeapMemoryUsage().getUsed();
    }
  }
}
