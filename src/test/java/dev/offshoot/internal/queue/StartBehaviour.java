package dev.offshoot.internal.queue;

import static dev.offshoot.internal.queue.Stage.awaitDone;
import static dev.offshoot.internal.queue.Stage.awaitState;
import static dev.offshoot.internal.queue.Stage.soon;
import static dev.offshoot.internal.queue.Stage.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.Condition;
import dev.offshoot.harness.Answer;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** START, RETRIEVE and CANCEL, on any database. */
interface StartBehaviour {
  LibertyServer server();

  default List<LibertyServer> servers() {
    return List.of(server());
  }

  default Http api() {
    return server().as(User.ADMIN);
  }

  @Test
  default void aStartedTaskRetrievesItsDataOnceAndItsWriteCommitsWithItsEnd() {
    Stage stage = new Stage();

    awaitDone(api(), stage.start(api(), "QRUN", "retrieve; write a"));

    assertThat(stage.notes()).containsExactly("SD ENDDATA");
    assertThat(stage.rows(api())).containsExactly("a");
  }

  @Test
  default void aStartWithNoDataRetrievesNotfnd() {
    long id = Stage.start(api(), Map.of("transid", "QRUN"));

    assertThat(awaitState(api(), id, "HO HE").at("/abcode")).isEqualTo(Condition.NOTFND.abcode());
    api().delete("/entries/" + id).expect(204);
  }

  @Test
  default void anEntryWaitsInTheTimerQueueAndNeverStartsEarly() {
    Answer started =
        api()
            .post("/starts", new Stage().request("QRUN", "note ran", "after", "1500ms"))
            .expect(201);
    long far = new Stage().start(api(), "QRUN", "note ran", "after", "1h");

    Answer done = awaitState(api(), Long.parseLong(started.at("/id")), "DONE NORMAL");

    assertThat(Instant.parse(done.at("/started")))
        .isAfterOrEqualTo(started.at("/due"))
        .isAfterOrEqualTo(Instant.parse(done.at("/created")).plusMillis(1500));
    assertThat(state(api(), far)).isEqualTo("TI WS");
    api().delete("/starts/DF-" + far).expect(204);
    assertThat(state(api(), far)).isEqualTo("DONE CANCELLED");
  }

  @Test
  default void aStartRunsOnlyAfterItsTransactionCommitsEvenIfLaterOnesHaveRun() {
    Stage stage = new Stage();
    long issuer =
        stage.start(api(), "QRUN", "start " + stage.name("") + "; note issued; await commit");
    stage.awaitNotes("issued");
    awaitDone(api(), stage.start(api(), "QRUN", "note later"));
    assertThat(stage.notes()).containsExactly("issued", "later");

    stage.open("commit");

    awaitDone(api(), issuer);
    stage.awaitNotes("issued", "later", "started");
  }

  @Test
  default void rollbackUndoesAStartUnlessItIsUnprotected() {
    Stage stage = new Stage();

    String status =
        stage.run(
            api(),
            "start %s; start-unprotected %s; abend no".formatted(stage.name("p"), stage.name("u")));

    assertThat(status).isEqualTo("ABEND");
    stage.awaitNotes("started");
    assertThat(withReqid(stage.name("p"), "")).isEmpty();
    assertThat(withReqid(stage.name("p"), "&queue=DONE")).isEmpty();
  }

  @Test
  default void aJpaWriteAndAStartCommitOrRollBackTogether() {
    Stage stage = new Stage();

    Answer failed = api().run("QJPA", Map.of("ROW", stage.row("bad"), "FAIL", true));
    api().run("QJPA", Map.of("ROW", stage.row("good"), "FAIL", false));

    assertThat(failed.at("/error")).contains("Out of stock.");
    // Both STARTs name one lane, so the first would have run before the second.
    soon()
        .untilAsserted(
            () -> assertThat(stage.rows(api())).containsExactlyInAnyOrder("good", "good shipped"));
  }

  @Test
  default void cancelSeesItsCallersOwnStartAndRollsBackWithIt() {
    Stage stage = new Stage();
    long kept = stage.start(api(), "QRUN", "note ran", "reqid", stage.name("k"), "after", "1h");

    stage.run(
        api(),
        "start %1$s; cancel %1$s; cancel %1$s; syncpoint; cancel %2$s; rollback"
            .formatted(stage.name("o"), stage.name("k")));

    assertThat(stage.notes()).containsExactly("cancel NORMAL", "cancel NOTFND", "cancel NORMAL");
    assertThat(state(api(), kept)).isEqualTo("TI WS");
    api().delete("/starts/" + stage.name("k")).expect(204);
  }

  @Test
  default void anUncommittedCancelHoldsUpNoOtherEntryAndItsRollbackLetsTheEntryRun() {
    Stage stage = new Stage();
    long target = stage.start(api(), "QRUN", "note target", "reqid", stage.name(""), "after", "1h");
    api().post("/entries/" + target + "/hold").expect(204);
    api().patch("/entries/" + target, Map.of("after", "0s")).expect(204);
    stage.start(api(), "QRUN", "cancel " + stage.name("") + "; await end; rollback");
    stage.awaitNotes("cancel NORMAL");

    awaitDone(api(), stage.start(api(), "QRUN", "note other"));
    stage.open("end");

    soon().until(() -> api().post("/entries/" + target + "/release").status() == 204);
    stage.awaitNotes("cancel NORMAL", "other", "target");
  }

  @Test
  default void aPendingReqidIsRefusedWithoutHarmToTheCallersTransaction() {
    Stage stage = new Stage();
    String reqid = stage.name("");

    String status =
        stage.run(
            api(),
            "start-later %1$s; start %1$s; start-unprotected %1$s; write kept".formatted(reqid));

    assertThat(status).isEqualTo("NORMAL");
    assertThat(stage.notes()).containsExactly("start IOERR", "start IOERR");
    assertThat(stage.rows(api())).containsExactly("kept");
    assertThat(
            api()
                .post("/starts", stage.request("QRUN", "", "reqid", reqid))
                .expect(409)
                .at("/detail"))
        .contains(reqid);
    api().delete("/starts/" + reqid).expect(204);
    api().delete("/starts/" + reqid).expect(404);
  }

  @Test
  default void cancelRacingTheDueTimeEitherCancelsOrLetsItRunOnce() {
    Stage stage = new Stage();
    List<String> survivors = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      long id = stage.start(api(), "QRUN", "write " + i, "after", i % 12 + "ms");
      if (api().delete("/starts/DF-" + id).status() == 404) {
        survivors.add(String.valueOf(i));
        awaitDone(api(), id);
      } else {
        assertThat(state(api(), id)).isEqualTo("DONE CANCELLED");
      }
    }

    assertThat(stage.rows(api())).containsExactlyInAnyOrderElementsOf(survivors);
  }

  @Test
  default void aBulkStartIsStoredWholeOrNotAtAll() {
    Stage stage = new Stage();
    Map<String, Object> named = stage.request("QRUN", "write no", "reqid", stage.name(""));
    api().post("/starts", List.of(stage.request("QRUN", "write no"), named, named)).expect(409);

    Answer started =
        api()
            .post("/starts", Collections.nCopies(300, stage.request("QLOOSE", "note ran")))
            .expect(201);

    awaitDone(api(), Long.parseLong(started.at("/0/id")), Long.parseLong(started.at("/299/id")));
    stage.awaitNoteCount(300);
    assertThat(stage.rows(api())).isEmpty();
  }

  @Test
  default void anIdempotencyKeyMakesARepeatSafeAlsoAfterTheTaskHasFinished() {
    Stage stage = new Stage();
    Http keyed = api().header("Idempotency-Key", stage.name(""));
    Map<String, Object> request = stage.request("QRUN", "write once");

    List<Long> ids =
        IntStream.range(0, 8)
            .parallel()
            .mapToObj(i -> Stage.start(keyed, request))
            .distinct()
            .toList();
    awaitDone(api(), ids.get(0));

    assertThat(ids).containsExactly(Stage.start(keyed, request));
    assertThat(stage.rows(api())).containsExactly("once");
    keyed.post("/starts", stage.request("QRUN", "write twice")).expect(409);
  }

  @Test
  default void aChannelGoesInAndItsOutputIsKeptEvenAtAMegabyte() {
    String large = "x".repeat(1 << 20);
    Map<String, Object> request =
        Map.of(
            "transid",
            "ECHO",
            "containers",
            Map.of("A", large, "B", List.of(1)),
            "binary",
            Map.of("C", "AP8="),
            "keepOutput",
            true);

    Answer done = awaitState(api(), Stage.start(api(), request), "DONE NORMAL");

    assertThat(done.at("/containers/A")).isEqualTo(large);
    assertThat(done.at("/containers/B")).isEqualTo("[1]");
    assertThat(done.at("/binary/C")).isEqualTo("AP8=");
  }

  @Test
  default void badInputIsRefusedByNameAndStoresNothing() {
    Stage stage = new Stage();
    String lane = stage.name("");
    Map<List<Object>, String> refusals =
        Map.of(
            List.of("transid", "LEDX"), "404 LEDX",
            List.of("after", "soon"), "400 after",
            List.of("at", "25:00"), "400 25:00",
            List.of("reqid", "a b"), "400 REQID",
            List.of("reqid", "DF-7"), "400 generated",
            List.of("priority", 256), "400 priority",
            List.of("node", "NOWHERE"), "404 NOWHERE",
            List.of("aftr", "1s"), "400 aftr",
            List.of("data", "x".repeat(5 << 20)), "413 offshoot.max-start-size");

    refusals.forEach(
        (member, expected) -> {
          Answer refused =
              api()
                  .post(
                      "/starts",
                      stage.request("QRUN", "", "lane", lane, member.get(0), member.get(1)));
          assertThat(refused.expect(Integer.parseInt(expected.substring(0, 3))).at("/detail"))
              .contains(expected.substring(4));
        });

    assertThat(api().get("/entries?lane=" + lane).at("/entries")).isEqualTo("[]");
    assertThat(api().get("/entries?queue=DONE&lane=" + lane).at("/entries")).isEqualTo("[]");
  }

  private List<JsonValue> withReqid(String reqid, String more) {
    return api().get("/entries?reqid=" + reqid + more).expect(200).json().getJsonArray("entries");
  }
}
