package dev.offshoot.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.Data;
import dev.offshoot.Reply;
import dev.offshoot.testing.TestRegion;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartPatternsTest {
  private final TestRegion region =
      TestRegion.with(Retry.class, Poll.class, TimeoutMonitor.class, EndOfDay.class).open();

  @AfterEach
  void close() {
    region.close();
  }

  @ParameterizedTest
  @CsvSource({"2, Succeeded after 2 retries", "9, Gave up after 3 retries"})
  void retryTriesThreeMoreTimesAtMost(int failures, String report) {
    region
        .offshoot()
        .start("RTRY")
        .termid("T1")
        .from(new Retry.Try(failures, 30_000, null))
        .issue();

    region.advance(Duration.ofSeconds(59));
    assertThat(region.sent("T1")).isEmpty();
    region.advance(Duration.ofMinutes(1));
    assertThat(region.sent("T1")).containsExactly(Data.of(report));
  }

  @Test
  void pollingStopsOnceItFindsWhatItWaitsFor() {
    region
        .offshoot()
        .start("POLL")
        .termid("T1")
        .from(new Poll.Watch(region.now().plusSeconds(3601), 300_000))
        .issue();

    region.advance(Duration.ofHours(1));
    assertThat(region.pending()).hasSize(1);
    region.advance(Duration.ofMinutes(5));
    assertThat(region.sent("T1")).containsExactly(Data.of("Ready"));
    assertThat(region.pending()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"59000, true, 0", "61000, false, 1"})
  void monitorSpeaksOnlyWhenTheWorkIsLate(long work, boolean inTime, int messages) {
    Reply reply = region.run("WORK", Map.of("WORK", work, "LIMIT", 60_000, "TERMID", "T1"));
    region.advance(Duration.ofHours(1));

    assertThat(reply.channel().get("IN_TIME", Boolean.class)).isEqualTo(inTime);
    assertThat(region.sent("T1")).hasSize(messages);
  }

  @Test
  void endOfDayIsBookedForElevenAtNight() {
    region.run("EODS", Map.of());

    assertThat(region.pending())
        .extracting(start -> start.entry().due())
        .containsExactly(Instant.parse("2030-01-07T23:00:00Z"));
  }
}
