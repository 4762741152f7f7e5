package dev.offshoot.internal.text;

import java.util.Map;

/** An exception that has more to tell a client than its condition and message. */
public interface Detailed {
  /** Returns the HTTP status that suits it. */
  int httpStatus();

  /** Returns further members of the problem, as strings, numbers or booleans. */
  Map<String, Object> details();
}
