package dev.offshoot.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A row of the manual's table of limits, from which tests take the numbers that they try. */
public record StatedLimit(String name, @Nullable Long least, long most) {
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| ([^|]+) \\| (?:(\\d+) to )?(\\d[\\d,]*)");

  public static List<StatedLimit> all() {
    return ROW.matcher(Disk.read(Path.of("docs/guarantees.md")))
        .results()
        .map(
            row ->
                new StatedLimit(
                    row.group(1),
                    row.group(2) == null ? null : Long.valueOf(row.group(2)),
                    Long.parseLong(row.group(3).replace(",", ""))))
        .toList();
  }

  public static StatedLimit limit(String name) {
    return all().stream()
        .filter(limit -> limit.name.equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("The manual has no limit " + name));
  }

  public static String letters(long count) {
    return "A".repeat((int) count);
  }

  public int count() {
    return Math.toIntExact(most);
  }

  /** Asserts that each edge is accepted, and that one past it throws with this in its message. */
  public void isKeptBy(String refusal, LongConsumer attempt) {
    edges(0)
        .forEach(
            edge ->
                assertThatCode(() -> attempt.accept(edge))
                    .as("%s at %d", name, edge)
                    .doesNotThrowAnyException());
    edges(1)
        .forEach(
            past ->
                assertThatThrownBy(() -> attempt.accept(past), "%s at %d", name, past)
                    .hasMessageContaining(refusal));
  }

  /** Asserts that a call at each edge succeeds, and that one past it gets this status. */
  public void isKeptBy(int refusal, LongFunction<Answer> call) {
    edges(0)
        .mapToObj(call)
        .forEach(
            answer ->
                assertThat(answer.status()).as("%s: %s", name, answer.body()).isLessThan(300));
    edges(1)
        .mapToObj(call)
        .forEach(answer -> assertThat(answer.status()).as("past %s", name).isEqualTo(refusal));
  }

  private LongStream edges(int beyond) {
    return least == null
        ? LongStream.of(most + beyond)
        : LongStream.of(least - beyond, most + beyond);
  }
}
