package dev.offshoot.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.Data;
import dev.offshoot.Program;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DataQueuesInARegionTest {

  @Test
  void anAbendPutsBackWhatWasReceivedAndDropsWhatWasWritten() {
    Program mover =
        task -> {
          task.dataQueue("to").write(task.dataQueue("from").receive().orElseThrow());
          if (task.file().isEmpty() && task.input().find("ABEND").isPresent()) {
            task.abend("BAD");
          }
        };
    try (TestRegion region = TestRegion.with().standIn("MOVE", mover).open()) {
      region.offshoot().dataQueue("FROM").write("item");

      assertThat(region.run("MOVE", Map.of("ABEND", 1)).abcode()).isEqualTo("BAD");
      assertThat(region.offshoot().dataQueue("to").depth()).isZero();
      assertThat(region.run("MOVE", Map.of()).isNormal()).isTrue();
      assertThat(region.offshoot().dataQueue("to").receive().map(Data::text)).contains("item");
    }
  }
}
