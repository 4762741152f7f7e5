package dev.offshoot.bench.workloads;

import com.sun.management.OperatingSystemMXBean;
import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Unit;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.User;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * What an open console takes from other work. Throughput swings by more than that, so it is read
 * from the processor time of the whole machine, and from throughput with the cost multiplied.
 */
final class OpenConsole {
  private static final int REFRESH_MILLIS = 2000;
  private static final int HASTE = 10;

  private OpenConsole() {}

  static void compare(Bench bench) throws Exception {
    Http console = bench.server().http("/offshoot/console/").as(User.ADMIN);
    List<String> pages = List.of("overview", "queues", "tasks");
    Runnable refresh = () -> pages.forEach(page -> console.get(page).expect(200));
    bench.warm(10, Executors.callable(refresh));

    int seconds = bench.size(6, 4);
    Callable<Double> idle = () -> idlePercent(seconds);
    bench
        .compare(
            "Processor time left by three open pages",
            Unit.PERCENT_LEFT,
            () -> watched(idle, refresh, REFRESH_MILLIS))
        .against("the console closed", 0.98, idle)
        .run();

    Callable<Double> children =
        bench.trial(Children.Ours.class, Map.of("width", 8, "bytes", 0, "millis", REFRESH_MILLIS));
    bench.warm(8, children);
    bench
        .compare(
            "Children beside three pages refreshed ten times as often",
            Unit.PER_SECOND,
            () -> watched(children, refresh, REFRESH_MILLIS / HASTE))
        .against("the console closed", 1 - HASTE * 0.02, children)
        .run();
  }

  private static double idlePercent(int seconds) throws InterruptedException {
    OperatingSystemMXBean machine =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    // Each reading covers the time since the one before.
    machine.getCpuLoad();
    TimeUnit.SECONDS.sleep(seconds);
    return 100 * (1 - machine.getCpuLoad());
  }

  private static double watched(Callable<Double> work, Runnable refresh, int millis)
      throws Exception {
    var browser = Executors.newSingleThreadScheduledExecutor();
    try {
      var refreshing = browser.scheduleAtFixedRate(refresh, 100, millis, TimeUnit.MILLISECONDS);
      double figure = work.call();
      if (refreshing.isDone()) {
        throw new IllegalStateException("The console failed during the round.");
      }
      return figure;
    } finally {
      browser.shutdown();
    }
  }
}
