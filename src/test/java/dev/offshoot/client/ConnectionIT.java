package dev.offshoot.client;

import static dev.offshoot.client.Script.PATIENCE;
import static dev.offshoot.client.Script.ended;
import static dev.offshoot.client.Script.run;
import static dev.offshoot.client.Script.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offshoot.client.Connection.Mode;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Order, completion and cancelling, through the Java client. */
class ConnectionIT {
  private final OffshootClient client =
      Script.client(LibertyServer.shared(), User.SUBMITTER).build();
  private final Script script = new Script(client, "plain");

  @AfterEach
  void close() {
    script.open();
    client.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"STATE_AWARE", "STATE_RESET", "STATELESS"})
  void serialModesRunOneAtATimeAndAnswerInOrder(Mode mode) throws Exception {
    Connection connection = script.connect(mode);
    List<String> answered = new ArrayList<>();
    for (String words : List.of("a1 wait a2", "b", "c")) {
      connection.submit(
          "CNDO", Map.of("DO", words), request -> answered.add(request.result().text("DO")));
    }
    script.awaitLines("a1");
    awaitQueued(connection, 2);
    assertThat(connection.outstanding()).isEqualTo(3);
    script.open();

    assertThat(client.waitFor(() -> connection.outstanding() == 0, PATIENCE)).isTrue();
    assertThat(answered).containsExactly("a1 wait a2", "b", "c");
    assertThat(script.lines()).containsSubsequence("a1", "a2", "b", "c");
  }

  @Test
  void aDurableRequestRepeatedUnderItsKeyOnAnotherConnectionIsStoredOnce() {
    String key = UUID.randomUUID().toString();
    TreeMap<String, Integer> containers = new TreeMap<>(Map.of("A", 1, "B", 2));
    String first = client.connect(Mode.STATE_RESET).submitDurable("ECHO", containers, key);

    assertThat(
            client.connect(Mode.STATE_RESET).submitDurable("ECHO", containers.descendingMap(), key))
        .isEqualTo(first);
  }

  @Test
  void stateFreeRunsInParallelAndAnswersAsRequestsFinish() {
    Connection connection = script.connect(Mode.STATE_FREE);
    List<Request> slow =
        IntStream.range(0, 20).mapToObj(i -> submit(connection, "slow" + i + " wait")).toList();
    script.awaitLines(IntStream.range(0, 20).mapToObj(i -> "slow" + i).toArray(String[]::new));

    assertThat(ended(submit(connection, "quick")).result().isNormal()).isTrue();
    assertThat(slow).noneMatch(Request::isComplete);
    script.open();
    assertThat(slow).allMatch(request -> ended(request).result().isNormal());
  }

  @ParameterizedTest
  @EnumSource(names = {"STATE_RESET", "STATE_FREE"})
  void moreRequestsThanTheServerBuffersAllGetTheirOwnResult(Mode mode) {
    Connection connection = client.connect(mode);
    List<Request> requests =
        IntStream.range(0, 6000).mapToObj(i -> connection.submit("ECHO", Map.of("N", i))).toList();

    assertThat(
            requests.stream()
                .map(
                    request ->
                        request
                            .completion()
                            .toCompletableFuture()
                            .orTimeout(2, TimeUnit.MINUTES)
                            .join()
                            .get("N", Integer.class))
                .toList())
        .isEqualTo(IntStream.range(0, 6000).boxed().toList());
  }

  @Test
  void aSynchronousRequestIsRefusedWith9004UntilTheLastCallback() throws Exception {
    Connection connection = script.connect(Mode.STATE_RESET);
    List<Result> fromCallback = new ArrayList<>();
    Request first =
        connection.submit(
            "CNDO", Map.of("DO", "wait"), request -> fromCallback.add(run(connection, "then")));

    assertThatThrownBy(() -> run(connection, "early"))
        .isInstanceOfSatisfying(
            ProblemException.RequestsOutstanding.class, e -> assertThat(e.resp2()).isEqualTo(9004));
    assertThat(run(script.connect(Mode.STATE_RESET), "other").isNormal()).isTrue();
    script.open();
    assertThat(client.waitFor(first, PATIENCE)).isTrue();
    assertThat(fromCallback).singleElement().matches(Result::isNormal);
  }

  @Test
  void aCallbackRunsOnlyOnTheThreadThatProcessesEvents() {
    Connection connection = script.connect(Mode.STATE_RESET);
    List<Thread> threads = new ArrayList<>();
    Request request =
        connection.submit("ECHO", Map.of(), done -> threads.add(Thread.currentThread()));
    ended(submit(connection, "later"));

    assertThat(request.isComplete()).isFalse();
    assertThat(connection.outstanding()).isEqualTo(1);
    assertThat(client.processEvents()).isEqualTo(1);
    assertThat(threads).containsExactly(Thread.currentThread());
    assertThat(request.isComplete()).isTrue();
  }

  @Test
  void waitForGivesUpAtItsTimeout() throws Exception {
    assertThat(
            client.waitFor(submit(script.connect(Mode.STATE_FREE), "wait"), Duration.ofMillis(50)))
        .isFalse();
  }

  @Test
  void anAbendIsAnErrorWhoseContainersCannotBeRead() {
    Request request = ended(submit(script.connect(Mode.STATELESS), "abend"));

    assertThat(request.isError()).isTrue();
    assertThat(request.result().abcode()).isEqualTo("OOPS");
    assertThatThrownBy(() -> request.result().text("DO"))
        .isInstanceOf(RequestFailedException.class);
  }

  @Test
  void badRequestsHarmNoOtherInTheirBatch() {
    Connection connection = script.connect(Mode.STATE_RESET);
    Request before = submit(connection, "before");
    Request unknown = connection.submit("ECHP", Map.of());
    Request deep =
        connection.submit("ECHO", Map.of("A", Wire.parse("[".repeat(300) + "]".repeat(300))));
    Request after = submit(connection, "after");

    assertThat(ended(after).result().isNormal()).isTrue();
    assertThat(before.result().isNormal()).isTrue();
    assertThatThrownBy(unknown::result)
        .isInstanceOf(ProblemException.NotFound.class)
        .hasMessageContaining("Did you mean ECHO");
    assertThatThrownBy(deep::result)
        .isInstanceOf(ProblemException.Invalid.class)
        .hasMessageContaining("nested");
  }

  @Test
  void cancelAllStopsTheRunningRequestCancelsTheQueuedAndKeepsTheFinished() {
    Connection connection = script.connect(Mode.STATE_RESET);
    Request finished = connection.submit("ECHO", Map.of("A", "kept"), request -> {});
    Request running = submit(connection, "running wait");
    Request queued = submit(connection, "never");
    script.awaitLines("running");
    awaitQueued(connection, 1);
    connection.cancelAll();

    assertThat(ended(queued).isCancelled()).isTrue();
    assertThat(List.of(running.isStop(), running.isCancelled(), running.isError()))
        .containsExactly(true, false, false);
    client.processEvents();
    assertThat(finished.result().text("A")).isEqualTo("kept");
    assertThat(run(connection, "next").isNormal()).isTrue();
    assertThat(script.lines()).doesNotContain("never");
  }

  @Test
  void cancelAfterStopsWhatIsUnfinishedWhenItsTimeRunsOut() {
    Connection connection = script.connect(Mode.STATE_AWARE);
    Request running = submit(connection, "running wait");
    Request queued = submit(connection, "never");
    script.awaitLines("running");
    awaitQueued(connection, 1);
    connection.cancelAfter(Duration.ofHours(1));
    connection.cancelAfter(Duration.ofMillis(50));

    assertThat(ended(running).isStop()).isTrue();
    assertThat(ended(queued).isCancelled()).isTrue();
  }

  @Test
  void cancelOneLeavesTheOthersAndTheOrder() {
    Connection connection = script.connect(Mode.STATELESS);
    Request running = submit(connection, "running wait");
    Request queued = submit(connection, "never");
    Request last = submit(connection, "last");
    script.awaitLines("running");
    awaitQueued(connection, 2);
    queued.cancel();
    running.cancel();

    assertThat(ended(last).result().isNormal()).isTrue();
    assertThat(running.isStop()).isTrue();
    assertThat(queued.isCancelled()).isTrue();
    assertThat(script.lines()).doesNotContain("never");
  }

  @Test
  void disconnectCancelsRunningAndQueuedRequestsAndStillCallsBack() {
    Connection connection = script.connect(Mode.STATE_RESET);
    List<Boolean> cancelled = new ArrayList<>();
    for (String words : List.of("running wait", "never")) {
      connection.submit(
          "CNDO", Map.of("DO", words), request -> cancelled.add(request.isCancelled()));
    }
    script.awaitLines("running");
    connection.close();

    assertThat(client.processEvents()).isEqualTo(2);
    assertThat(cancelled).containsExactly(true, true);
    assertThatThrownBy(() -> submit(connection, "late"))
        .isInstanceOf(ProblemException.ConnectionLost.class);
  }

  @Test
  void quitClosesTheConnectionAndCancelsWhatFollows() {
    Connection connection = script.connect(Mode.STATE_RESET);
    Request quitter = submit(connection, "wait quit");
    Request behind = submit(connection, "never");
    script.open();

    assertThat(ended(behind).isCancelled()).isTrue();
    assertThat(quitter.isQuit()).isTrue();
    assertThat(quitter.result().isNormal()).isTrue();
    assertThat(connection.isOpen()).isFalse();
    script.awaitLines("disconnect");
  }

  @Test
  void anOperatorCanEndAConnection() {
    Connection connection = script.connect(Mode.STATE_FREE);
    Request running = submit(connection, "running wait");
    script.awaitLines("running");
    LibertyServer.shared()
        .as(User.OPERATOR)
        .post("/connections/" + connection.id() + "/terminate")
        .expect(204);

    assertThat(ended(running).result().message()).contains("operator");
    assertThat(running.isCancelled()).isTrue();
  }

  private static void awaitQueued(Connection connection, int count) {
    org.awaitility.Awaitility.await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .until(
            () ->
                LibertyServer.shared()
                        .as(User.SUBMITTER)
                        .get("/connections/" + connection.id())
                        .json()
                        .getInt("queued")
                    == count);
  }
}
