package dev.offshoot.internal.task;

import java.util.Locale;

/** Offshoot's own roles. An admin may do all that an operator may, who may view and submit. */
public enum Role {
  VIEWER,
  SUBMITTER,
  OPERATOR,
  ADMIN,
  NODE;

  private final String text = name().toLowerCase(Locale.ROOT);

  /** Says whether the caller has this role, or one that includes it. */
  public boolean isHeldBy(Caller caller) {
    return caller.hasRole(text)
        || switch (this) {
          case VIEWER, SUBMITTER -> OPERATOR.isHeldBy(caller);
          case OPERATOR -> ADMIN.isHeldBy(caller);
          case ADMIN, NODE -> false;
        };
  }

  @Override
  public String toString() {
    return text;
  }
}
