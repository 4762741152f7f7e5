package dev.offshoot.internal.task;

import java.util.ArrayList;
import java.util.List;

/** One unit of a limit. A waiting parent lends it to a child, and it is free when all have left. */
final class Place {
  private final Limit limit;

  /** The task that took it, then each borrower. Only the last is using it. */
  private final List<Ticket> holders = new ArrayList<>(2);

  Place(Limit limit) {
    this.limit = limit;
  }

  boolean canLend(Limit wanted, Ticket lender) {
    return limit == wanted && holders.get(holders.size() - 1) == lender;
  }

  Place enter(Ticket ticket) {
    if (holders.isEmpty()) {
      limit.used++;
    }
    holders.add(ticket);
    return this;
  }

  void leave(Ticket ticket) {
    holders.remove(ticket);
    if (holders.isEmpty()) {
      limit.used--;
    }
  }
}
