package dev.offshoot.internal.task;

import dev.offshoot.Issuer;

/** Where callers come from. */
public interface Callers {
  /** Captures the identity and context of this thread. */
  Caller current();

  /** Returns this thread's user as a START records them, which needs no context to be captured. */
  default Caller issuing() {
    return recorded(current().issuer());
  }

  /**
   * Returns the caller of a stored entry: its issuer's name and roles, with no container identity.
   */
  Caller recorded(Issuer issuer);
}
