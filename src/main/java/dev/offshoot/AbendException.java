package dev.offshoot;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Unwinds a task that is ending abnormally: by its own ABEND, a purge or a time limit. Catching it
 * does not save the task. Its later commands throw again, and its unit of work is rolled back.
 */
public final class AbendException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private static final Pattern ABCODE = Pattern.compile("[\\w$@#]{1,4}");

  private final String abcode;

  /** Makes an exception that ends a task with the given code: 1 to 4 letters or digits. */
  public AbendException(String abcode, @Nullable String message) {
    super(requireNonNullElse(message, "No reason was given."));
    if (!ABCODE.matcher(abcode).matches()) {
      throw new IllegalArgumentException(
          "An abend code has 1 to 4 letters or digits. The reason was: " + message);
    }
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
