package dev.offshoot.internal.connection;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a connection's latest keyed calls added, so that repeating one adds nothing. Thread-safe.
 */
final class Receipts {
  private static final int REMEMBERED = 100;

  private record Known(int fingerprint, Receipt receipt) {}

  private final Map<String, Known> byKey = new LinkedHashMap<>();

  synchronized Receipt once(CallKey key, Supplier<Receipt> accept) {
    Known known =
        byKey.computeIfAbsent(key.text(), text -> new Known(key.fingerprint(), accept.get()));
    if (known.fingerprint() != key.fingerprint()) {
      throw ConnectionRefusal.keyReused(key.text());
    }
    if (byKey.size() > REMEMBERED) {
      byKey.remove(byKey.keySet().iterator().next());
    }
    return known.receipt();
  }
}
