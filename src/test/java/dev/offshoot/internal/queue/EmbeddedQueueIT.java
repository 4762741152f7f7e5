package dev.offshoot.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.LibertyServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmbeddedQueueIT implements EntryBehaviour {
  @Override
  public LibertyServer server() {
    return LibertyServer.shared();
  }

  /**
   * A server claims ahead only after quick tasks, and for a second, so this may take some tries.
   */
  @Test
  void aClaimedEntryThatWaitsForAConnectionCanBePurged() {
    Stage.set(servers(), "offshoot.max-started-tasks", 1);
    try {
      Stage.soon().until(this::purgeOneThatWaits);
    } finally {
      Stage.set(servers(), "offshoot.max-started-tasks", null);
    }
  }

  private boolean purgeOneThatWaits() {
    Stage stage = new Stage();
    List<Map<String, Object>> starts =
        new ArrayList<>(Collections.nCopies(30, stage.request("QRUN", "note quick")));
    starts.add(stage.request("QRUN", "note blocker; await go"));
    starts.add(stage.request("QRUN", "note victim"));
    long victim = Long.parseLong(api().post("/starts", starts).expect(201).at("/31/id"));
    Stage.soon().until(() -> stage.notes().contains("blocker"));

    api().post("/entries/" + victim + "/purge");
    String state =
        Stage.soon().until(() -> Stage.state(api(), victim), now -> !now.equals("EX EX"));
    String abcode = state.equals("HO HE") ? api().get("/entries/" + victim).at("/abcode") : "";
    stage.open("go");
    if (abcode.isEmpty()) {
      Stage.awaitDone(api(), victim);
      return false;
    }
    assertThat(abcode).isEqualTo("ATCH");
    assertThat(stage.notes()).doesNotContain("victim");
    api().delete("/entries/" + victim).expect(204);
    return true;
  }

  @Test
  void aNameThatNoPathCanCarryIsRefusedWhenItIsGiven() {
    for (Map<String, String> start :
        List.of(
            Map.of("transid", "ECHO", "reqid", "a#1"),
            Map.of("transid", "ECHO", "reqid", ".."),
            Map.of("transid", "ECHO", "lane", "T#1"))) {
      assertThat(api().post("/starts", start).expect(400).at("/detail"))
          .contains("is not valid. Use");
    }
    assertThat(api().post("/starts", Map.of("transid", "PAY#", "nocheck", true)).at("/detail"))
        .contains("'PAY#' is not valid");
    assertThat(
            api()
                .post("/schedules", Map.of("name", "a#", "transid", "ECHO", "every", "1h"))
                .at("/detail"))
        .contains("'a#' is not valid");
    assertThat(api().patch("/settings", Map.of("offshoot.node.A#.max-retries", "1")).at("/detail"))
        .contains("cannot hold #");
  }
}
