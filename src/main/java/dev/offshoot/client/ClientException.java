package dev.offshoot.client;

import org.jspecify.annotations.Nullable;

/** A call to the server did not succeed. The subclass says what is known of its outcome. */
public abstract class ClientException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ClientException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
