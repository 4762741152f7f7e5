package dev.offshoot.internal.connection;

import dev.offshoot.Condition;
import dev.offshoot.Data;
import dev.offshoot.OffshootException;
import dev.offshoot.internal.text.Quote;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values that programs keep on a connection. Only one task at a time reaches it. */
final class ConnectionContext {
  /** What a value counts for beyond its name and data. */
  private static final int OVERHEAD = 64;

  private final Map<String, Data> values = new HashMap<>();
  private long size;

  synchronized Optional<Data> find(String name) {
    return Optional.ofNullable(values.get(name));
  }

  synchronized void put(String name, Data value, long limit) {
    long grown = size + weigh(name, value) - weigh(name, values.get(name));
    if (grown > limit) {
      throw new OffshootException(
          Condition.LENGERR,
          0,
          "Value "
              + Quote.of(name)
              + " would take the connection's context past its limit of "
              + limit
              + " bytes. Keep less, or raise "
              + ConnectionSettings.MAX_CONTEXT
              + ".");
    }
    values.put(name, value);
    size = grown;
  }

  synchronized void remove(String name) {
    size -= weigh(name, values.remove(name));
  }

  synchronized void clear() {
    values.clear();
    size = 0;
  }

  synchronized boolean isEmpty() {
    return values.isEmpty();
  }

  private static long weigh(String name, @Nullable Data value) {
    return value == null ? 0 : OVERHEAD + name.length() + (long) value.length();
  }
}
