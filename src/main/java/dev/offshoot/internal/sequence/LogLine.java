package dev.offshoot.internal.sequence;

import java.time.Instant;

/** A line of a run's log. The level is DETAIL, INFO or ERROR. */
public record LogLine(long number, Instant time, String level, String text) {}
