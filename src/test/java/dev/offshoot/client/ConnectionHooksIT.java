package dev.offshoot.client;

import static dev.offshoot.client.Script.PATIENCE;
import static dev.offshoot.client.Script.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offshoot.client.Connection.Mode;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The four procedures, and how long the context lives in each mode. */
class ConnectionHooksIT {
  private final OffshootClient client =
      Script.client(LibertyServer.shared(), User.SUBMITTER).build();

  @AfterEach
  void close() {
    client.close();
  }

  @ParameterizedTest
  @CsvSource({
    "STATE_AWARE, connect submitter/a/b/disconnect",
    "STATE_RESET, connect submitter/a/b/disconnect",
    "STATELESS, connect submitter/activate/a/deactivate/activate/b/deactivate/disconnect",
    "STATE_FREE, activate/a/deactivate/activate/b/deactivate"
  })
  void eachModeRunsItsOwnProceduresAlsoAroundAnAbend(Mode mode, String expected) {
    Script script = new Script(client, "plain");
    try (Connection connection = script.connect(mode)) {
      run(connection, "a");
      run(connection, "b abend");
    }

    script.awaitLines(expected.split("/"));
    assertThat(script.lines()).containsExactly(expected.split("/"));
  }

  @Test
  void connectCanRefuse() {
    assertThatThrownBy(() -> new Script(client, "unwelcome").connect(Mode.STATELESS))
        .isInstanceOf(ProblemException.Denied.class)
        .hasMessageContaining("The branch is closed.");
  }

  @Test
  void aFailedActivateIsTheRequestsErrorAndSkipsItsProgram() {
    Script script = new Script(client, "inactive");
    Result result = run(script.connect(Mode.STATE_FREE), "never");

    assertThat(result.status()).isEqualTo(Result.Status.ABEND);
    assertThat(result.message()).contains("No tenant.");
    assertThat(script.lines()).containsExactly("activate");
  }

  @Test
  void aFailedDeactivateDoesNotHideACommit() {
    assertThat(run(new Script(client, "untidy").connect(Mode.STATE_FREE), "done").isNormal())
        .isTrue();
  }

  @ParameterizedTest
  @EnumSource(names = {"STATE_AWARE", "STATE_RESET"})
  void theClientLeavesBeforeTheDisconnectProcedureEnds(Mode mode) {
    Script script = new Script(client, "slow");
    script.connect(mode).close();

    script.awaitLines("disconnect");
    assertThat(script.lines()).doesNotContain("disconnected");
    script.open("/disconnect");
    script.awaitLines("disconnected");
  }

  @Test
  void aStatelessClientWaitsForTheDisconnectProcedure() {
    Script script = new Script(client, "slow");
    CompletableFuture<Void> closing =
        CompletableFuture.runAsync(script.connect(Mode.STATELESS)::close);

    script.awaitLines("disconnect");
    assertThat(script.lines()).doesNotContain("disconnected");
    assertThat(closing).isNotDone();
    script.open("/disconnect");
    assertThat(closing).succeedsWithin(PATIENCE);
    assertThat(script.lines()).contains("disconnected");
  }

  @ParameterizedTest
  @CsvSource({"STATE_RESET, 2", "STATELESS, 1", "STATE_FREE, 1"})
  void theContextOutlivesARequestOnlyInAStatefulModeAndEndsWithTheConnection(
      Mode mode, int second) {
    try (Connection connection = client.connect(mode)) {
      assertThat(List.of(count(connection), count(connection))).containsExactly(1, second);
    }
    assertThat(count(client.connect(mode))).isEqualTo(1);
  }

  @Test
  void aStateAwareContextPassesToTheSameUsersNextConnectionAndNoOneElses() {
    Script script = new Script(client, "plain");
    Connection first = script.connect(Mode.STATE_AWARE);
    assertThat(List.of(count(first), count(first))).containsExactly(1, 2);
    first.close();
    script.awaitLines("disconnect 2");
    org.awaitility.Awaitility.await()
        .atMost(PATIENCE)
        .until(
            () ->
                LibertyServer.shared().as(User.SUBMITTER).get("/connections/" + first.id()).status()
                    == 404);

    try (OffshootClient other =
        Script.client(LibertyServer.shared(), User.OTHER_SUBMITTER).build()) {
      assertThat(run(other.connect(Mode.STATE_AWARE), "count forget").text("COUNT")).isEqualTo("1");
    }
    assertThat(run(client.connect(Mode.STATE_AWARE), "count forget").text("COUNT")).isEqualTo("3");
  }

  @Test
  void aBoundStatelessConnectionKeepsItsContextAndItsActivation() {
    Script script = new Script(client, "plain");
    Connection connection = script.connect(Mode.STATELESS);
    run(connection, "bind count a");

    assertThat(run(connection, "count unbind b").text("COUNT")).isEqualTo("2");
    assertThat(script.lines())
        .containsExactly("connect submitter", "activate", "a", "b", "deactivate");
    assertThat(count(connection)).isEqualTo(1);
  }

  @Test
  void aConnectionThatClosesWhileBoundIsDeactivatedBeforeItsDisconnectProcedure() {
    Script script = new Script(client, "plain");
    try (Connection connection = script.connect(Mode.STATELESS)) {
      run(connection, "bind count a");
    }

    assertThat(script.lines())
        .containsExactly("connect submitter", "activate", "a", "deactivate", "disconnect 1");
  }

  @Test
  void theContextHasALimit() {
    assertThat(run(client.connect(Mode.STATE_RESET), "hoard").message())
        .contains("offshoot.connections.max-context");
  }

  @ParameterizedTest
  @CsvSource({"STATE_RESET, keep", "STATELESS, keep", "STATELESS, bind keep", "STATE_FREE, keep"})
  void aContextThatHasEndedGivesItsMemoryBack(Mode mode, String words) {
    Http admin = LibertyServer.shared().as(User.ADMIN);
    admin.patch("/settings", Map.of("offshoot.connections.max-memory", "2MB")).expect(204);
    try {
      for (int i = 0; i < 12; i++) {
        try (Connection connection = client.connect(mode)) {
          assertThat(run(connection, words).isNormal()).isTrue();
        }
      }
    } finally {
      admin.patch("/settings", "{\"offshoot.connections.max-memory\": null}").expect(204);
    }
  }

  @Test
  void aTaskThatCameFromNoConnectionIsToldSo() {
    assertThat(client.run("CNDO", Map.of("DO", "count")).message())
        .contains("not a request on a client's connection");
  }

  private static int count(Connection connection) {
    return run(connection, "count").get("COUNT", Integer.class);
  }
}
