package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.harness.Database;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.User;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Every page and list call, over a million queued entries and a million finished ones. A page of a
 * text search looks at a stretch of them, and links to the next.
 */
public class Console implements Workload {
  private static final List<String> PAGES =
      List.of(
          "overview",
          "queues",
          "queues?queue=TI",
          "queues?queue=WA",
          "queues?queue=EX",
          "queues?queue=HO",
          "queues?queue=DONE",
          "queues?transid=LEDQ",
          "queues?search=absent",
          "queues?queue=DONE&transid=LEDQ",
          "queues?queue=DONE&search=absent",
          "entry?id=1000",
          "tasks",
          "task?id=1000",
          "transactions",
          "transaction?id=ECHO",
          "schedules",
          "nodes",
          "processes",
          "sequences",
          "data-queues",
          "connections",
          "settings",
          "audit");

  private static final List<String> LISTS =
      List.of(
          "entries",
          "entries?queue=WA",
          "entries?queue=HO",
          "entries?queue=DONE",
          "entries?reqid=absent",
          "entries?text=absent",
          "starts",
          "tasks",
          "schedules",
          "nodes",
          "sequences",
          "connections",
          "settings",
          "audit",
          "metrics");

  private static final double LIMIT_MILLIS = 200;

  @Override
  public void run(Bench bench) throws Exception {
    bench.ownServer();
    int rows = bench.size(1_000_000, 20_000);
    Http http = bench.server().http("/offshoot/").as(User.ADMIN);
    http.get("api/entries").expect(200);
    var history = CompletableFuture.runAsync(() -> fillHistory(bench.database(), rows));
    fillQueue(bench.database(), rows);
    history.get();
    List<String> paths =
        Stream.concat(PAGES.stream().map("console/"::concat), LISTS.stream().map("api/"::concat))
            .toList();
    for (String path : paths) {
      bench
          .compare(
              "GET %s over %,d entries".formatted(path, rows),
              Unit.MILLISECONDS,
              () -> millis(http, path))
          .against("the limit", 1, () -> LIMIT_MILLIS)
          .warmUps(bench.size(4, 1))
          .run();
    }
    OpenConsole.compare(bench);
  }

  /** The queued entries are due in a day. One in ten has a REQID, and one in a thousand is held. */
  private static void fillQueue(Database database, int rows) {
    database.execute(
        """
        INSERT INTO offshoot_entry (created, due, priority, unprotected, keep_output, status,
          transid, node, issuer, roles, reqid, pending_reqid, error)
        SELECT %2$d, %2$d + 86400000000 + n, 1, FALSE, FALSE,
          CASE mod(n, 1000) WHEN 0 THEN 'HE' ELSE 'WS' END, 'ECHO', '', 'admin', 'admin', reqid, reqid,
          CASE mod(n, 1000) WHEN 0 THEN 'The account is closed.' END
        FROM generate_series(1, %1$d) n,
          LATERAL (SELECT CASE mod(n, 10) WHEN 1 THEN 'ORDER-' || n END AS reqid) named
        """
            .formatted(rows, System.currentTimeMillis() * 1000));
    database.execute("VACUUM ANALYZE offshoot_entry");
  }

  private static void fillHistory(Database database, int rows) {
    database.execute(
        """
        INSERT INTO offshoot_history
          (id, created, due, started, finished, priority, attempts, outcome, transid, node, issuer)
        SELECT 1000000000 + n, %2$d - n, %2$d - n, %2$d - n, %2$d - %1$d + n, 1, 0, 'NORMAL', 'ECHO', '', 'admin'
        FROM generate_series(1, %1$d) n
        """
            .formatted(rows, System.currentTimeMillis() * 1000));
    database.execute("VACUUM ANALYZE offshoot_history");
  }

  private static double millis(Http http, String path) {
    long began = System.nanoTime();
    http.get(path).expect(200);
    return (System.nanoTime() - began) / 1e6;
  }
}
