package dev.offshoot;

/** An item that an {@link Iteration} has handed to a transaction or a Process. */
public interface Delegation {

  /** What became of the item. */
  enum Result {
    /** Its task committed. */
    DONE,
    /** It failed for good, or an operator deleted it. */
    FAILED,
    /** The wait was cut short. The item is stored, and still runs. */
    UNFINISHED
  }

  /** Commits, and then waits for the item's end, which makes the delegation synchronous. */
  Result await();
}
