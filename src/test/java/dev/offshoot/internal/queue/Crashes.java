package dev.offshoot.internal.queue;

import static dev.offshoot.internal.queue.Stage.awaitDone;
import static dev.offshoot.internal.queue.Stage.awaitState;
import static dev.offshoot.internal.queue.Stage.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.Answer;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Ten thousand ledger entries, and three kills of whichever server is running one entry that never
 * ends. Beside them run entries that each kill catches at a chosen point.
 */
final class Crashes {
  private static final int KILLS = 3;
  private static final int ENTRIES = 10_000;

  private final List<LibertyServer> servers;
  private final Stage fatal = new Stage();
  private final Stage ledger = new Stage();

  private Crashes(List<LibertyServer> servers) {
    this.servers = servers;
  }

  static void survive(LibertyServer... servers) {
    new Crashes(List.of(servers)).run();
  }

  private void run() {
    // Other tests on these servers rerun entries past a SYNCPOINT, and so repeat rows on purpose.
    long repeatedBefore = repeatedRows();
    long killer = fatal.start(api(), "QRUN", "write never; note-server; await never");
    Stage midway = new Stage();
    long caught = midway.start(api(), "QRUN", "write once; note written; await go");
    midway.awaitNoteCount(1);

    int submitted = 0;
    for (int kill = 1; kill <= KILLS; kill++) {
      fatal.awaitNoteCount(kill);
      LibertyServer victim = fatal.lastServerAmong(servers);
      int upTo = ENTRIES * kill / KILLS;
      long first = submit(submitted, upTo);
      submitted = upTo;
      soon()
          .pollInterval(Duration.ofMillis(5))
          .until(() -> Stage.state(api(), first).startsWith("DONE"));
      victim.kill();
      midway.open("go");
      victim.start();
    }

    assertThat(awaitState(api(), killer, "HO HE").at("/error")).contains("died 3 times");
    awaitDone(api(), caught);
    soon()
        .untilAsserted(
            () ->
                assertThat(api().get("/entries/counts?transid=LEDG").at("/total")).isEqualTo("0"));
    assertThat(ledger.rows(api())).hasSize(ENTRIES).doesNotHaveDuplicates();
    assertThat(midway.rows(api())).containsExactly("once");
    assertThat(fatal.rows(api())).isEmpty();
    assertThat(fatal.notes()).hasSize(KILLS);
    assertThat(repeatedRows()).isEqualTo(repeatedBefore);
  }

  private long repeatedRows() {
    Answer totals = api().run("LEDQ", Map.of());
    return Long.parseLong(totals.at("/containers/COUNT"))
        - Long.parseLong(totals.at("/containers/DISTINCT"));
  }

  /** Returns the id of the first. */
  private long submit(int from, int to) {
    List<Map<String, String>> starts =
        IntStream.range(from, to)
            .mapToObj(n -> Map.of("transid", "LEDG", "data", ledger.row("#" + n)))
            .toList();
    return Long.parseLong(api().post("/starts", starts).expect(201).at("/0/id"));
  }

  private Http api() {
    return servers.get(0).as(User.ADMIN);
  }
}
