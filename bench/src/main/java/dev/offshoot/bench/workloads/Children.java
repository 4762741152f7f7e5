package dev.offshoot.bench.workloads;

import dev.offshoot.Channel;
import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Stopwatch;
import dev.offshoot.bench.Trial;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonObject;
import java.util.Map;

/** Children per second. The peer passes its payload by reference, with no isolation. */
public class Children implements Workload {
  @Override
  public void run(Bench bench) throws Exception {
    for (int bytes : new int[] {0, 1 << 20}) {
      for (int width : new int[] {1, 8, 200}) {
        var parameters = Map.of("width", width, "bytes", bytes, "millis", bench.roundMillis());
        String name =
            "Children in fan-outs of %d, %s channel"
                .formatted(width, bytes == 0 ? "empty" : "1 MB");
        bench
            .compare(name, Unit.PER_SECOND, bench.trial(Ours.class, parameters))
            .against(FanOut.BARE, width == 8 ? 2 : 1, bench.trial(Bare.class, parameters))
            .warmUps(width + bytes == 1 ? 8 : 1)
            .run();
      }
    }
  }

  @RequestScoped
  public static class Ours implements Trial {
    @Inject private FanOut fanOut;

    @Override
    public double measure(JsonObject parameters) throws Exception {
      int width = parameters.getInt("width");
      Channel channel = fanOut.channel();
      if (parameters.getInt("bytes") > 0) {
        channel.put("PAYLOAD", new byte[parameters.getInt("bytes")]);
      }
      Stopwatch.Step step = () -> fanOut.children(width, FanOut.NOTHING, channel);
      return width * Stopwatch.rate(parameters.getInt("millis"), step);
    }
  }

  @RequestScoped
  public static class Bare implements Trial {
    @Inject private FanOut fanOut;

    @Override
    public double measure(JsonObject parameters) throws Exception {
      int width = parameters.getInt("width");
      byte[] payload = new byte[parameters.getInt("bytes")];
      Stopwatch.Step step = () -> fanOut.bareTasks(width, () -> payload);
      return width * Stopwatch.rate(parameters.getInt("millis"), step);
    }
  }
}
