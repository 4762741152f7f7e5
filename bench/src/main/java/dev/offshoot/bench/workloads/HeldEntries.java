package dev.offshoot.bench.workloads;

import com.sun.net.httpserver.HttpServer;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.harness.User;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * How long one session takes to release 10,000 entries from HO WC, and how long they then take to
 * run.
 */
public class HeldEntries implements Workload {
  private static final int ENTRIES = 10_000;

  private final AtomicBoolean up = new AtomicBoolean();

  @Override
  public void run(Bench bench) throws Exception {
    HttpServer partner =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    partner.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(up.get() ? 204 : 503, -1);
          exchange.close();
        });
    partner.start();
    try {
      bench.set("offshoot.node.BANK.url", "http://127.0.0.1:" + partner.getAddress().getPort());
      bench.set("offshoot.node.BANK.max-retries", 0);
      bench.set("offshoot.node.BANK.heartbeat", "off");

      bench
          .compare("Release 10,000 held entries", Unit.MILLISECONDS, () -> release(bench, false))
          .against("a limit of 1 s", 1, () -> 1000.0)
          .warmUps(1)
          .run();
      bench
          .compare(
              "Release and run 10,000 held entries", Unit.MILLISECONDS, () -> release(bench, true))
          .against("a limit of 10 s", 1, () -> 10_000.0)
          .warmUps(0)
          .run();
    } finally {
      partner.stop(0);
    }
  }

  private double release(Bench bench, boolean untilRun) {
    var api = bench.server().as(User.ADMIN);
    long before =
        bench
            .database()
            .number(
                "SELECT COUNT(*) FROM offshoot_history WHERE node = 'BANK' AND outcome = 'NORMAL'");
    up.set(false);
    api.run("HELD-FILL", Map.of()).expect(200);
    await(bench, "SELECT COUNT(*) FROM offshoot_entry WHERE status = 'WC'", ENTRIES);
    up.set(true);
    long began = System.nanoTime();
    api.post("/nodes/BANK/heartbeat", "").expect(200);
    long released = System.nanoTime();
    await(
        bench,
        "SELECT COUNT(*) FROM (SELECT FROM offshoot_entry WHERE node = 'BANK' LIMIT 1) AS any_left",
        0);
    long run = System.nanoTime();
    await(
        bench,
        "SELECT COUNT(*) FROM offshoot_history WHERE node = 'BANK' AND outcome = 'NORMAL'",
        before + ENTRIES);
    return ((untilRun ? run : released) - began) / 1e6;
  }

  private static void await(Bench bench, String query, long number) {
    Until.holds(Duration.ofMillis(100), () -> bench.database().number(query) == number);
  }

  @Transid("HELD-FILL")
  public static class Fill implements Program {
    @Override
    public void run(Task task) {
      task.startAll(
          Collections.nCopies(ENTRIES, task.start("ECHO").channel(task.input()).node("BANK")));
    }
  }
}
