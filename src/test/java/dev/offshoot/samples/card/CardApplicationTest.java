package dev.offshoot.samples.card;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.Channel;
import dev.offshoot.Reply;
import dev.offshoot.testing.TestRegion;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CardApplicationTest {
  private final TestRegion.Builder plan =
      TestRegion.with(CardApplication.class, SequentialCardApplication.class, CardBackEnds.class);

  @Test
  void failedCreditCheckFailsTheApplication() {
    try (TestRegion region = plan.standIn("ICCK", task -> task.abend("DOWN")).open()) {
      Reply reply = region.run("ACCA", Map.of("ACCOUNT", "0001"));

      assertThat(reply.status()).isEqualTo(Reply.Status.ABEND);
      assertThat(reply.error()).contains("ICCK", "DOWN");
    }
  }

  @Test
  void failedCacheUpdateIsReportedBesideTheAnswer() {
    try (TestRegion region = plan.standIn("UPDB", task -> task.abend("FULL")).open()) {
      Channel answer = region.run("ACCA", Map.of("ACCOUNT", "0002")).channel();

      assertThat(answer.text("RESULT")).isEqualTo("NOT RECORDED");
      assertThat(answer.get("SCORE", Integer.class)).isEqualTo(537);
    }
  }

  @Test
  void inSequenceTheDelaysAddUp() {
    try (TestRegion region = plan.open()) {
      Instant before = region.now();

      assertThat(region.run("SCCA", Map.of("ACCOUNT", "0001")).channel().text("STATUS"))
          .isEqualTo("VERY VIP");
      assertThat(Duration.between(before, region.now())).hasMillis(1700);
    }
  }
}
