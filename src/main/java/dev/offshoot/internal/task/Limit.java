package dev.offshoot.internal.task;

import java.util.NavigableSet;
import java.util.TreeSet;

/** MAXTASK, or one transaction class. The dispatcher's lock guards it. */
final class Limit {
  static final int NONE = Integer.MAX_VALUE;

  final NavigableSet<Ticket> queue = new TreeSet<>(Ticket.ORDER);
  int max = NONE;
  int purgeThreshold = NONE;
  int used;

  int room() {
    return Math.max(0, max - used);
  }
}
