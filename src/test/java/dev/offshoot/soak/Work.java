package dev.offshoot.soak;

import java.util.List;

/**
 * A kind of request, and the effects that it must have. Each is the request's name plus a suffix.
 */
enum Work {
  START,
  CANCEL,
  LANE,
  TICK,
  FAMILY,
  COPY,
  WATCHED_FILE,
  WATCHED_COPY;

  List<String> exactlyOnce() {
    return switch (this) {
      case START, CANCEL, LANE, TICK -> List.of("");
      case FAMILY -> List.of("", "/sequel");
      case COPY -> List.of("/sent", "");
      case WATCHED_FILE -> List.of("", "/archived");
      case WATCHED_COPY -> List.of("/sent", "/archived");
    };
  }

  /** A parent that is rerun runs its children again. */
  List<String> atLeastOnce() {
    return this == FAMILY ? List.of("/elder", "/younger") : List.of();
  }
}
