package dev.offshoot.internal.task;

import dev.offshoot.Issuer;
import dev.offshoot.internal.text.Quote;
import java.util.concurrent.Executor;

/**
 * Whom a task runs for. For a signed-in user the container answers for roles, so ask only on that
 * user's own thread or a task's.
 */
public interface Caller {
  /** Returns the user's name, or the empty string for nobody. Any thread may ask. */
  String name();

  boolean hasRole(String role);

  /** Returns the name and roles, as a stored entry records them. */
  Issuer issuer();

  /** Returns what gives a thread this caller's identity and context while it runs something. */
  Executor context();

  /** Says whether this thread has the identity that {@link #context} gives. */
  boolean isCurrent();

  default String describe() {
    return name().isEmpty() ? "an anonymous caller" : "user " + Quote.of(name());
  }
}
