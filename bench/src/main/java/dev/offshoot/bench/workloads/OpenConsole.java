package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.User;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Children per second while a page of the console is refreshed as a browser does it, and not. */
public class OpenConsole implements Workload {
  private static final int REFRESH_MILLIS = 2000;

  @Override
  public void run(Bench bench) throws Exception {
    Http console = bench.server().http("/offshoot/console/").as(User.ADMIN);
    console.get("queues").expect(200);
    ConsolePages.fillQueue(bench.database(), bench.size(1_000_000, 20_000));
    Callable<Double> children =
        bench.trial(
            Children.Ours.class,
            Map.of("width", 8, "bytes", 0, "millis", bench.size(REFRESH_MILLIS, 400)));
    for (int i = bench.size(2, 0); i > 0; i--) {
      children.call();
    }
    for (String page : List.of("overview", "tasks")) {
      for (int i = bench.size(100, 1); i > 0; i--) {
        console.get(page).expect(200);
      }
      bench
          .compare(
              "Children with the console open at " + page,
              Unit.PER_SECOND,
              () -> watched(children, () -> console.get(page).expect(200)))
          .against("the console closed", 0.98, children)
          .warmUps(1)
          .run();
    }
  }

  private static double watched(Callable<Double> work, Runnable refresh) throws Exception {
    var browser = Executors.newSingleThreadScheduledExecutor();
    try {
      var refreshing =
          browser.scheduleWithFixedDelay(refresh, 100, REFRESH_MILLIS, TimeUnit.MILLISECONDS);
      double rate = work.call();
      if (refreshing.isDone()) {
        throw new IllegalStateException("The console failed while the children ran.");
      }
      return rate;
    } finally {
      browser.shutdown();
    }
  }
}
