package dev.offshoot;

import java.time.Instant;
import java.util.Optional;

/**
 * The stored request that a task runs for, or that an alert is about.
 *
 * @param id stays the same across reruns
 * @param name a label, such as the name of a Process
 * @param failures how often its task has abended since it was issued or last released
 */
public record StoredEntry(
    long id,
    String transid,
    String reqid,
    Instant due,
    Optional<String> name,
    Optional<String> lane,
    Optional<String> node,
    int failures) {}
