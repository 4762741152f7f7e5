package dev.offshoot.internal.connection;

import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import dev.offshoot.internal.text.Quote;

/**
 * A client's Idempotency-Key.
 *
 * @param fingerprint a hash of the call's body, to notice a key that is used for another call
 */
public record CallKey(String text, int fingerprint) {
  private static final int MAX_LENGTH = 128;

  public CallKey {
    if (text.isEmpty() || text.length() > MAX_LENGTH) {
      throw new OffshootException(
          Condition.INVREQ,
          0,
          "Idempotency-Key " + Quote.of(text) + " must have 1 to " + MAX_LENGTH + " characters.");
    }
  }
}
