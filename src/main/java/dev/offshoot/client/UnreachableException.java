package dev.offshoot.client;

import org.jspecify.annotations.Nullable;

/** The server could not be reached, or a read got no answer. The call changed nothing. */
public final class UnreachableException extends ClientException {
  private static final long serialVersionUID = 1L;

  UnreachableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
