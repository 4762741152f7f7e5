package dev.offshoot.bench.workloads;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Stopwatch;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.harness.Answer;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.User;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Items a second through Java, REST and the console, on both databases, at two sizes. */
public class Scaling implements Workload {
  private static final String TRANSID = "BENCH-SCALED";
  private static final String FILL = "BENCH-SCALED-FILL";
  private static final String OWN = "?transid=" + TRANSID;
  private static final int BATCH = 500;

  /** Does the work on so many items, and returns the milliseconds that count. */
  private interface Feature {
    double millis(Bench bench, int items) throws Exception;
  }

  @Override
  public void run(Bench bench) throws Exception {
    compareAll(bench, "PostgreSQL");
    bench.ownServer().embedded();
    compareAll(bench, "HSQLDB");
  }

  private static void compareAll(Bench bench, String database) throws Exception {
    int many = 5000;
    compare(bench, "START from Java and run, on " + database, many, Scaling::startFromJava);
    compare(bench, "START by REST, on " + database, many, Scaling::startByRest);
    compare(bench, "Hold, release and delete by REST, on " + database, many, Scaling::changeAll);
    compare(bench, "Search in the console, on " + database, many, Scaling::search);
    compare(bench, "Data queue items by REST, on " + database, many / 20, Scaling::passItems);
  }

  private static void compare(Bench bench, String title, int many, Feature feature)
      throws Exception {
    int few = many / 10;
    bench
        .compare(
            "%s, %,d".formatted(title, many),
            Unit.PER_SECOND,
            () -> many * 1000 / feature.millis(bench, many))
        .against("%,d".formatted(few), 0.8, () -> few * 1000 / feature.millis(bench, few))
        .run();
  }

  private static double startFromJava(Bench bench, int items) throws Exception {
    Http api = api(bench);
    return Stopwatch.millis(
        () -> {
          api.run(FILL, Map.of("COUNT", items)).expect(200);
          Until.holds(
              Duration.ofMillis(20),
              () ->
                  api.get("/entries" + OWN + "&limit=1").json().getJsonArray("entries").isEmpty());
        });
  }

  private static double startByRest(Bench bench, int items) throws Exception {
    double millis = Stopwatch.millis(() -> store(bench, items));
    change(bench, "delete", items);
    return millis;
  }

  private static double changeAll(Bench bench, int items) throws Exception {
    store(bench, items);
    return Stopwatch.millis(
        () -> List.of("hold", "release", "delete").forEach(verb -> change(bench, verb, items)));
  }

  private static double search(Bench bench, int items) throws Exception {
    store(bench, items);
    Http console = bench.server().http("/offshoot/console/").as(User.ADMIN);
    double millis = Stopwatch.millis(() -> console.get("queues?search=absent").expect(200));
    change(bench, "delete", items);
    return millis;
  }

  private static double passItems(Bench bench, int items) throws Exception {
    Http api = api(bench);
    String queue = "/data-queues/" + TRANSID;
    return Stopwatch.millis(
        () -> {
          for (int i = 0; i < items; i++) {
            api.post(queue + "/items", Map.of("data", i)).expect(201);
          }
          for (int i = 0; i < items; i++) {
            String receipt = api.post(queue + "/receive", Map.of()).expect(200).at("/receipt");
            api.delete(queue + "/receipts/" + receipt).expect(204);
          }
        });
  }

  private static void store(Bench bench, int items) {
    var starts = Collections.nCopies(BATCH, Map.of("transid", TRANSID, "after", "1h"));
    for (int stored = 0; stored < items; stored += BATCH) {
      api(bench).post("/starts", starts).expect(201);
    }
  }

  private static void change(Bench bench, String verb, int items) {
    Http api = api(bench);
    Answer answer =
        verb.equals("delete") ? api.delete("/entries" + OWN) : api.post("/entries/" + verb + OWN);
    String changed = answer.expect(200).at("/changed");
    if (Integer.parseInt(changed) != items) {
      throw new IllegalStateException(verb + " changed " + changed + " of " + items);
    }
  }

  private static Http api(Bench bench) {
    return bench.server().as(User.ADMIN);
  }

  @Transid(TRANSID)
  public static class Item implements Program {
    @Override
    public void run(Task task) {}
  }

  @Transid(FILL)
  public static class Fill implements Program {
    @Override
    public void run(Task task) {
      task.startAll(
          Collections.nCopies(task.input().get("COUNT", Integer.class), task.start(TRANSID)));
    }
  }
}
