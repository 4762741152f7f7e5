package dev.offshoot;

import static java.util.Objects.requireNonNull;

/**
 * Unwinds a task that is ending abnormally: by its own ABEND, a purge or a time limit. Catching it
 * does not save the task. Its later commands throw again, and its unit of work is rolled back.
 */
public final class AbendException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String abcode;

  /** Makes an exception that ends a task with the given code. */
  public AbendException(String abcode, String message) {
    super(message);
    this.abcode = abcode;
  }

  /** Returns the abend code. */
  public String abcode() {
    return abcode;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
