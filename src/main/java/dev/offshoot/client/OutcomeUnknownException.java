package dev.offshoot.client;

/** The work may or may not have been done. Find out which before you ask for it again. */
public final class OutcomeUnknownException extends ClientException {
  private static final long serialVersionUID = 1L;

  OutcomeUnknownException(String what, Throwable cause) {
    super("The outcome of " + what + " is unknown: " + cause.getMessage(), cause);
  }
}
