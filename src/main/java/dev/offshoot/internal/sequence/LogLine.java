package dev.offshoot.internal.sequence;

import java.time.Instant;

/** A line of a run's log. The level is DETAIL, INFO or ERROR. */
public record LogLine(long number, Instant time, String level, String text) {
  /**
   * The stack frames below an error have its level, but are not errors. Static, or JSON-B would
   * write it as a member.
   */
  public static boolean isError(LogLine line) {
    return line.level.equals("ERROR") && !line.text.matches("at \\S+\\(.*\\)");
  }
}
