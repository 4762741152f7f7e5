package dev.offshoot;

import org.jspecify.annotations.Nullable;

/**
 * Thrown by a program that finds its entry's {@linkplain Start#node node} down. The unit of work is
 * rolled back, and the entry retries and waits as if the node could not be contacted. In a task
 * whose entry names no node, it is an ordinary abend.
 */
public final class NodeUnavailableException extends OffshootException {
  private static final long serialVersionUID = 1L;

  /** Makes an exception whose reason an operator sees on the entry and on the node. */
  public NodeUnavailableException(String reason) {
    this(reason, null);
  }

  /** Makes an exception with the failure that showed the node to be down. */
  public NodeUnavailableException(String reason, @Nullable Throwable cause) {
    super(Condition.SESSIONERR, 0, reason, cause);
  }
}
