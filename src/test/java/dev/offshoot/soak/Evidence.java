package dev.offshoot.soak;

import java.time.Instant;
import java.util.List;

/**
 * What can be seen from outside the servers.
 *
 * @param rows of the business table
 * @param files the effect that a file stands for, once for each whole copy
 * @param damaged files that are neither whole nor absent
 * @param leftovers entries and files that still wait for something
 */
record Evidence(List<Row> rows, List<String> files, List<String> damaged, List<String> leftovers) {
  /** A committed piece of work, timed by the database. */
  record Row(String name, Instant began, Instant ended) {}
}
