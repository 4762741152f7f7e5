package dev.offshoot.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.offshoot.harness.Answer;
import dev.offshoot.harness.Disk;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** If this fails, mend the code or add a migration. The dumps stand for users' databases. */
class StoredDataIT {
  private static final String PAYMENT = "Zoë's 42 €";
  private static final String BYTES = "AAEC/f7/";

  @ParameterizedTest
  @ValueSource(strings = {"hsqldb", "postgresql"})
  void whatVersionOneStoredIsAllThereAndStillWorks(String database) throws IOException {
    Stored stored = new Stored(database);
    try (LibertyServer server = stored.restore()) {
      server.set("offshoot.node.BANK.url", server.url("/offshoot/console/sign-in"));
      server.set("offshoot.command.NOTIFY", "touch");
      server.start();

      Upgraded upgraded = new Upgraded(stored, server);
      upgraded.answersAsBefore();
      upgraded.keepsOverrides();
      upgraded.remembersKeysAndReqids();
      upgraded.runsEntriesWithTheirData();
      upgraded.runsTheSchedule();
      upgraded.continuesTheProcessFromItsStep();
      upgraded.finishesTheTakenFile();
      upgraded.continuesTheSequenceFromItsState();
      upgraded.deliversItemsInOrder();
    }
  }

  /** The checks, which share one server and run in the order above. */
  private record Upgraded(Stored stored, LibertyServer server) {
    void answersAsBefore() {
      assertThat(stored.answers()).isNotEmpty();
      stored.answers().forEach((path, then) -> assertKept(path, then, get(path).json()));
    }

    void keepsOverrides() {
      assertThat(get("/settings").json().getJsonArray("settings").getValuesAs(JsonObject.class))
          .filteredOn(setting -> setting.getBoolean("overridden"))
          .map(setting -> setting.getString("key") + "=" + setting.getString("value"))
          .contains("offshoot.timeout.payment=42s", "offshoot.history.max-age=3650d");
    }

    void remembersKeysAndReqids() {
      Http submitter = server.as(User.SUBMITTER);
      String request =
          """
          {"transid": "LEDG", "at": "2126-05-06T07:08:09Z", "reqid": "pay-42", "priority": 7,
           "data": "%s", "deadline": "2126-06-01T00:00:00Z"}"""
              .formatted(PAYMENT);
      Answer again = submitter.header("Idempotency-Key", "order-42").post("/starts", request);
      assertThat(again.expect(201).at("/id")).isEqualTo(stored.id("text"));

      submitter.delete("/starts/remind-7").expect(204);
      assertThat(get(entry("cancellable")).at("/outcome")).isEqualTo("CANCELLED");
    }

    void runsEntriesWithTheirData() {
      finish("text", "run-now");
      assertInLedger(PAYMENT);

      finish("json", "run-now");
      assertThat(firstMessage("T002")).isEqualTo("Succeeded after 3 retries");

      admin().post(entry("channel") + "/release").expect(204);
      Answer echoed = finish("channel", "run-now");
      assertThat(echoed.at("/containers/NAME")).isEqualTo("Zoë");
      assertThat(echoed.at("/containers/ORDER")).isEqualTo("{\"lines\":[1,2.5],\"paid\":true}");
      assertThat(echoed.at("/binary/SCAN")).isEqualTo(BYTES);

      finish("abended", "release");
    }

    void runsTheSchedule() {
      admin().post("/schedules/decade/run").expect(201);
      assertThat(firstMessage("T003")).isEqualTo("Succeeded after 5 retries");
    }

    void continuesTheProcessFromItsStep() {
      int rows = ledger("COUNT");
      finish("process", "release");
      assertThat(file("monday")).as("made by the failed step, from its symbolic").exists();
      assertThat(ledger("COUNT")).as("rows, to which the finished step adds one").isEqualTo(rows);
    }

    void finishesTheTakenFile() {
      finish("file", "release");
      assertInLedger("march,1200");
      soon().untilAsserted(() -> assertThat(file("orders/.archive/march.csv")).exists());
    }

    void continuesTheSequenceFromItsState() {
      Disk.write(file("watch01/third.txt"), "third");
      admin().post("/sequences/WATCH01/start").expect(204);
      soon()
          .untilAsserted(
              () ->
                  assertThat(admin().get("/sequences/WATCH01/runs/2/log").body())
                      .contains("File 3 is third.txt"));
    }

    void deliversItemsInOrder() {
      assertThat(List.of(receive("/data"), receive("/data"), receive("/binary")))
          .containsExactly("Zoë", "{\"order\":42}", BYTES);
    }

    private Answer finish(String label, String action) {
      admin().post(entry(label) + "/" + action).expect(204);
      return awaitNormalEnd(entry(label));
    }

    private Answer awaitNormalEnd(String entry) {
      soon().untilAsserted(() -> assertThat(get(entry).body()).contains("\"outcome\""));
      Answer done = get(entry);
      assertThat(done.at("/outcome")).isEqualTo("NORMAL");
      return done;
    }

    /** The ledger only gives counts: a text is in it if writing that adds no distinct row. */
    private void assertInLedger(String text) {
      int distinct = ledger("DISTINCT");
      Answer twin = admin().post("/starts", Map.of("transid", "LEDG", "data", text)).expect(201);
      awaitNormalEnd("/entries/" + twin.at("/id"));
      assertThat(ledger("DISTINCT")).as("distinct rows after %s", text).isEqualTo(distinct);
    }

    private int ledger(String total) {
      return Integer.parseInt(admin().run("LEDQ", Map.of()).at("/containers/" + total));
    }

    private String firstMessage(String terminal) {
      return get("/terminals/" + terminal + "/messages?wait=1m").at("/messages/0/data");
    }

    private String receive(String member) {
      return admin().post("/data-queues/orders/receive", Map.of("lease", 0)).expect(200).at(member);
    }

    private String entry(String label) {
      return "/entries/" + stored.id(label);
    }

    private Path file(String name) {
      return server.dataDirectory().resolve("files").resolve(name);
    }

    private Answer get(String path) {
      return admin().get(path).expect(200);
    }

    private Http admin() {
      return server.as(User.ADMIN);
    }
  }

  /** A later release may add members to an object, and change nothing else. */
  private static void assertKept(String place, JsonValue then, JsonValue now) {
    if (then instanceof JsonObject before && now instanceof JsonObject after) {
      before.forEach(
          (name, value) ->
              assertKept(place + " " + name, value, after.getOrDefault(name, JsonValue.NULL)));
    } else if (then instanceof JsonArray before && now instanceof JsonArray after) {
      assertThat(after).as(place).hasSameSizeAs(before);
      for (int i = 0; i < before.size(); i++) {
        assertKept(place + " " + i, before.get(i), after.get(i));
      }
    } else {
      assertThat(now).as(place).isEqualTo(then);
    }
  }

  private static ConditionFactory soon() {
    return await().atMost(Duration.ofMinutes(1));
  }
}
