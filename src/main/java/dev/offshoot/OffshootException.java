package dev.offshoot;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A command was refused. A task that does not catch it abends with the {@linkplain
 * Condition#abcode() condition's code}.
 */
public class OffshootException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Condition condition;
  private final int resp2;

  /** Makes an exception whose message names the thing, the rule and the remedy. */
  public OffshootException(Condition condition, int resp2, String message) {
    this(condition, resp2, message, null);
  }

  /** Makes an exception with the failure that led to it. */
  public OffshootException(
      Condition condition, int resp2, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.condition = condition;
    this.resp2 = resp2;
  }

  /** Returns the CICS condition. */
  public Condition condition() {
    return condition;
  }

  /** Returns the condition's RESP number. */
  public int resp() {
    return condition.resp();
  }

  /** Returns the detail within the condition, or 0 where there is none. */
  public int resp2() {
    return resp2;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
