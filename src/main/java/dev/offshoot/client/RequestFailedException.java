package dev.offshoot.client;

/** A container was read from a result that is not normal, and so has none. */
public final class RequestFailedException extends ClientException {
  private static final long serialVersionUID = 1L;

  RequestFailedException(Result result) {
    super(
        "The request ended " + result + ". Look at its status before you read its containers.",
        null);
  }
}
