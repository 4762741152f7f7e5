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
  void aPathNamesAHashWithATildeAndNoNameIsJustDots() {
    api().post("/starts", Map.of("transid", "ECHO", "reqid", "a#1", "after", "1h")).expect(201);
    api().post("/schedules", Map.of("name", "a#", "transid", "ECHO", "every", "1h")).expect(201);

    api().delete("/starts/a~1").expect(204);
    api().delete("/schedules/a~").expect(204);
    assertThat(api().post("/transactions/NO~1").expect(404).at("/detail")).contains("NO#1");
    assertThat(
            api()
                .post("/starts", Map.of("transid", "ECHO", "reqid", ".."))
                .expect(400)
                .at("/detail"))
        .contains("not just . or ..");
  }
}
