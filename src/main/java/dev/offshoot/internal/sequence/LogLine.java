package dev.offshoot.internal.sequence;

import java.time.Instant;

/** A line of a run's log. The level is DETAIL, INFO or ERROR. */
public record LogLine(long number, Instant time, String level, String text) {
  /** The stack frames below an error have its level, but are not errors. */
  public boolean isError() {
    return level.equals("ERROR") && !text.matches("at \\S+\\(.*\\)");
  }
}
