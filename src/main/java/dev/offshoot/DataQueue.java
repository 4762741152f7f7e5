package dev.offshoot;

import java.time.Duration;
import java.util.Optional;

/**
 * A named, stored queue of items, oldest first. It needs no definition. Each call joins the
 * caller's transaction or, if there is none, commits at once. Thread-safe.
 */
public interface DataQueue {

  /**
   * Adds an item, as {@link Data#of} makes it.
   *
   * @throws OffshootException LENGERR if it is over the queue's {@code max-item-size}, or
   *     RESUNAVAIL if the queue is at its {@code max-depth}
   */
  void write(Object item);

  /** Takes the oldest item that no other transaction has taken. A rollback puts it back. */
  default Optional<Data> receive() {
    return receive(Duration.ZERO);
  }

  /** As {@link #receive()}, but waits so long for an item, unless the server stops. */
  Optional<Data> receive(Duration wait);

  /** Returns how many items the queue holds. */
  long depth();
}
