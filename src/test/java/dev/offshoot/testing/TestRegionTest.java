package dev.offshoot.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offshoot.Condition;
import dev.offshoot.Start;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TestRegionTest {
  private final List<String> ran = new CopyOnWriteArrayList<>();
  private final TestRegion.Builder plan =
      TestRegion.with()
          .standIn(
              "NOTE",
              task ->
                  ran.add(
                      task.retrieve().text() + " at " + task.askTime().format().timeSep().time()));

  @Test
  void startsRunInDueOrderAsTheClockReachesThem() {
    try (TestRegion region = plan.setting("offshoot.zone", "Europe/Paris").open()) {
      region.offshoot().start("NOTE").after(Duration.ofHours(2)).from("late").issue();
      region.offshoot().start("NOTE").after(Duration.ofMinutes(5)).from("early").issue();

      region.advance(Duration.ofHours(1));
      assertThat(ran).containsExactly("early at 10:05:00");
      assertThat(region.pending())
          .extracting(start -> start.retrieved().text())
          .containsExactly("late");
      region.advance(Duration.ofHours(1));
      assertThat(ran).endsWith("late at 12:00:00");
    }
  }

  @Test
  void rollbackUndoesStartAndCancelUnlessUnprotected() {
    plan.standIn(
        "FAIL",
        task -> {
          task.start("NOTE").reqid("LOST").issue();
          task.start("NOTE").reqid("UNPROTECTED").unprotected().issue();
          task.start("NOTE").reqid("OWN").issue();
          task.abend(
              task.cancel("KEPT") == Condition.NORMAL && task.cancel("OWN") == Condition.NORMAL
                  ? "BOTH"
                  : "MISS");
        });
    try (TestRegion region = plan.open()) {
      region.offshoot().start("NOTE").reqid("KEPT").issue();

      assertThat(region.run("FAIL", Map.of()).abcode()).isEqualTo("BOTH");
      assertThat(region.pending())
          .extracting(start -> start.entry().reqid())
          .containsExactly("KEPT", "UNPROTECTED");
    }
  }

  @Test
  void mistakesAreRefusedAsOnAServer() {
    try (TestRegion region =
        plan.setting("offshoot.transaction.NOTE.roles", "clerk").user("test", "clerk").open()) {
      Start start = region.offshoot().start("NOTE").reqid("ONCE");
      start.issue();

      assertThatThrownBy(start::issue).hasMessageContaining("already pending");
      assertThatThrownBy(region.offshoot().start("NOPE")::issue)
          .hasMessageContaining("Did you mean NOTE?");
      assertThatThrownBy(() -> region.advance(Duration.ZERO))
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("AEIM");
    }
    assertThatThrownBy(plan.setting("offshoot.max-task", 1)::open)
        .hasMessageContaining("Did you mean offshoot.max-tasks?");
  }
}
