package dev.offshoot.internal.task;

import dev.offshoot.AbendException;
import dev.offshoot.Condition;
import dev.offshoot.OffshootException;

/** The two ways in which a commit can fail. */
public final class CommitFailures {
  private CommitFailures() {}

  public static OffshootException rolledBack(Exception cause) {
    return new OffshootException(
        Condition.ROLLEDBACK,
        0,
        "The unit of work could not commit and was rolled back: " + rootOf(cause),
        cause);
  }

  public static AbendException unknown(Exception cause) {
    AbendException unknown =
        new AbendException(
            Abcodes.COMMIT_UNKNOWN,
            "Whether the unit of work committed is not known: " + rootOf(cause));
    unknown.initCause(cause);
    return unknown;
  }

  public static boolean isUnknown(Throwable failure) {
    return Completion.abcodeOf(failure).equals(Abcodes.COMMIT_UNKNOWN);
  }

  private static Throwable rootOf(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : rootOf(cause);
  }
}
