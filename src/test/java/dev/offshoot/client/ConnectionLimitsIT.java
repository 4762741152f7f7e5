package dev.offshoot.client;

import static dev.offshoot.client.Script.PATIENCE;
import static dev.offshoot.client.Script.ended;
import static dev.offshoot.client.Script.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.offshoot.client.Connection.Mode;
import dev.offshoot.harness.Answer;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A server of its own with low limits, which these tests fill and stop. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConnectionLimitsIT {
  private static final int MAX_REQUESTS = 10;
  private static final Tokens TOKENS = new Tokens();
  private static LibertyServer server;

  private final OffshootClient client = Script.client(server, User.SUBMITTER).build();
  private final Script script = new Script(client, "plain");

  @BeforeAll
  static void start() {
    server =
        LibertyServer.plan()
            .xml(TOKENS.serverXml())
            .setting("offshoot.connections.max-requests", MAX_REQUESTS)
            .setting("offshoot.connections.max-buffer", "1MB")
            .setting("offshoot.connections.max-per-user", 4)
            .setting("offshoot.connections.max-open", 7)
            .setting("offshoot.max-body-size", "100kB")
            .start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void close() {
    client.close();
    await()
        .atMost(PATIENCE)
        .until(
            () ->
                !server.isAlive()
                    || server
                        .as(User.VIEWER)
                        .get("/connections")
                        .json()
                        .getJsonArray("connections")
                        .isEmpty());
  }

  @Test
  void aBearerTokenSignsInWhereTheServerTakesThem() throws Exception {
    AtomicReference<String> token = new AtomicReference<>(TOKENS.issue("payroll", "submitter"));
    try (OffshootClient bearer =
        OffshootClient.at(server.url("/offshoot/api")).bearerToken(token::get).build()) {
      bearer.connect(Mode.STATE_RESET, script.name).close();
      script.awaitLines("connect payroll");
      token.set(new Tokens().issue("payroll", "submitter"));

      assertThatThrownBy(() -> bearer.run("ECHO", Map.of()))
          .isInstanceOf(ProblemException.Denied.class);
    }
  }

  @Test
  void aClientThatNeverReadsIsRefusedUntilItAcknowledges() {
    Http http = server.as(User.SUBMITTER);
    String path = "/connections/" + client.connect(Mode.STATE_RESET).id();
    Map<String, ?> echo = Map.of("transid", "ECHO");
    assertThat(
            http.post(
                    path + "/batch",
                    Map.of("requests", Collections.nCopies(MAX_REQUESTS + 5, echo)))
                .json()
                .getJsonArray("ids"))
        .hasSize(MAX_REQUESTS);

    Answer refused = http.post(path + "/requests", echo).expect(429);
    assertThat(refused.json().getString("detail"))
        .contains("offshoot.connections.max-requests", "after=N");
    assertThat(client.run("ECHO", Map.of()).isNormal()).isTrue();
    await()
        .atMost(PATIENCE)
        .until(() -> http.get(path).json().getInt("unacknowledged") == MAX_REQUESTS);
    http.get(path + "/events?after=" + MAX_REQUESTS).expect(200);
    http.post(path + "/requests", echo).expect(202);
    http.get(path + "/events?wait=1m&after=" + MAX_REQUESTS).expect(200);
    http.delete(path).expect(204);
  }

  @Test
  void largeRepliesThatNoOneReadsHoldBackTheRequestsBehindThem() {
    Http http = server.as(User.SUBMITTER);
    String path = "/connections/" + client.connect(Mode.STATE_RESET).id();
    http.post(
            path + "/batch",
            Map.of(
                "requests",
                Collections.nCopies(
                    5, Map.of("transid", "CNDO", "containers", Map.of("DO", "swell")))))
        .expect(202);

    await().atMost(PATIENCE).until(() -> http.get(path).json().getInt("unacknowledged") == 3);
    assertThat(http.get(path).json())
        .extracting(view -> view.toString())
        .asString()
        .contains("\"queued\":2", "\"running\":0");
    assertThat(http.post(path + "/requests", Map.of("transid", "ECHO")).expect(429).body())
        .contains("max-buffer");
    http.get(path + "/events?after=3").expect(200);
    await().atMost(PATIENCE).until(() -> http.get(path).json().getInt("unacknowledged") == 2);
    http.delete(path + "?after=5").expect(204);
  }

  @Test
  void theJavaClientWaitsForRoomAndCanCancelWhatItHasNotSent() {
    Connection connection = script.connect(Mode.STATE_RESET);
    Request running = submit(connection, "running wait");
    List<Request> behind =
        IntStream.range(0, 3 * MAX_REQUESTS).mapToObj(i -> submit(connection, "never")).toList();
    script.awaitLines("running");
    connection.cancelAfter(Duration.ofMillis(100));

    assertThat(behind).allMatch(request -> ended(request).isCancelled());
    assertThat(running.isStop()).isTrue();
    List<Request> later =
        IntStream.range(0, 3 * MAX_REQUESTS).mapToObj(i -> submit(connection, "count")).toList();
    assertThat(ended(later.get(later.size() - 1)).result().get("COUNT", Integer.class))
        .isEqualTo(later.size());
  }

  @Test
  void aStreamEndsBeforeItsEventsFillTheBuffer() throws Exception {
    Http http = server.as(User.SUBMITTER);
    String path = "/connections/" + client.connect(Mode.STATE_RESET).id();
    http.post(
            path + "/batch",
            Map.of("requests", Collections.nCopies(MAX_REQUESTS / 2, Map.of("transid", "ECHO"))))
        .expect(202);

    assertThat(
            http.header("Accept", "text/event-stream")
                .get(path + "/events")
                .expect(200)
                .body()
                .lines()
                .filter(line -> line.startsWith("id:")))
        .hasSize(MAX_REQUESTS / 2);
    http.delete(path).expect(204);
  }

  @Test
  void anOversizedRequestFailsAlone() {
    Connection connection = script.connect(Mode.STATE_RESET);
    Request before = submit(connection, "before");
    Request huge = connection.submit("ECHO", Map.of("A", "x".repeat(110_000)));

    assertThat(ended(submit(connection, "after")).result().isNormal()).isTrue();
    assertThat(before.result().isNormal()).isTrue();
    assertThatThrownBy(huge::result)
        .isInstanceOf(ProblemException.Invalid.class)
        .hasMessageContaining("offshoot.max-body-size");
  }

  @Test
  void connectionsAreLimitedForEachUserAndForTheServer() {
    List<Connection> own =
        IntStream.range(0, 4).mapToObj(i -> client.connect(Mode.STATE_FREE)).toList();
    assertThatThrownBy(() -> client.connect(Mode.STATE_FREE))
        .isInstanceOf(ProblemException.Busy.class)
        .hasMessageContaining("max-per-user");
    try (OffshootClient other = Script.client(server, User.OTHER_SUBMITTER).build()) {
      IntStream.range(0, 3).forEach(i -> other.connect(Mode.STATE_FREE));
      assertThatThrownBy(() -> other.connect(Mode.STATE_FREE))
          .isInstanceOf(ProblemException.Busy.class)
          .hasMessageContaining("max-open");
      own.get(0).close();
      assertThat(other.connect(Mode.STATE_FREE).isOpen()).isTrue();
    }
  }

  @Test
  void anIdleConnectionExpiresAndRunsItsDisconnectProcedureWhileABusyOneStays() {
    Script busy = new Script(client, "busy");
    Request running = submit(busy.connect(Mode.STATE_RESET), "running wait");
    busy.awaitLines("running");
    Connection idle = script.connect(Mode.STATE_RESET);
    server
        .as(User.ADMIN)
        .patch("/settings", Map.of("offshoot.connections.idle-timeout", "2s"))
        .expect(204);
    try {
      script.awaitLines("disconnect");
    } finally {
      server
          .as(User.ADMIN)
          .patch("/settings", "{\"offshoot.connections.idle-timeout\": null}")
          .expect(204);
    }

    assertThatThrownBy(() -> Script.run(idle, "late"))
        .isInstanceOf(ProblemException.ConnectionLost.class);
    busy.open();
    assertThat(ended(running).result().isNormal()).isTrue();
  }

  @Test
  void afterACrashOutstandingRequestsHaveAnUnknownOutcomeAndDurableOnesTheirResult() {
    try (OffshootClient patient =
        Script.client(server, User.SUBMITTER).retryFor(Duration.ofMinutes(5)).build()) {
      Connection connection = patient.connect(Mode.STATE_FREE, script.name);
      List<Request> outstanding =
          List.of(submit(connection, "a wait"), submit(connection, "b wait"));
      script.awaitLines("a", "b");
      String durable = connection.submitDurable("ECHO", Map.of("DELAY", 500, "A", "kept"));
      server.kill();
      assertThatThrownBy(() -> client.run("ECHO", Map.of())).isInstanceOf(ClientException.class);
      server.start();

      for (Request request : outstanding) {
        assertThatThrownBy(ended(request)::result)
            .isInstanceOf(OutcomeUnknownException.class)
            .hasMessageContaining("has no connection");
      }
      assertThat(connection.isOpen()).isFalse();
      assertThat(patient.awaitEntry(durable, PATIENCE).result().text("A")).isEqualTo("kept");
    }
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aCleanStopEndsOpenStreamsAndRunsTheDisconnectProcedure() {
    Script logged = new Script(client, "logged");
    Http http = server.as(User.SUBMITTER);
    String path = "/connections/" + logged.connect(Mode.STATE_RESET).id();
    http.post(path + "/requests", Map.of("transid", "ECHO")).expect(202);
    CompletableFuture<Answer> stream =
        CompletableFuture.supplyAsync(
            () -> http.header("Accept", "text/event-stream").get(path + "/events"));
    await().atMost(PATIENCE).until(() -> http.get(path).json().getInt("outstanding") == 0);
    server.stop();

    assertThat(stream).succeedsWithin(PATIENCE);
    assertThat(server.logSinceLaunch())
        .contains(logged.name + " disconnected")
        .doesNotContain("CWWKE1102W");
  }
}
