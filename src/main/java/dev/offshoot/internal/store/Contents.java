package dev.offshoot.internal.store;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The bytes of an entry. Callers must not change them. */
public final class Contents {
  private final byte @Nullable [] payload;
  private final byte @Nullable [] saved;

  Contents(Row row) throws SQLException {
    payload = row.bytesOrNull("payload");
    saved = row.bytesOrNull("saved");
  }

  /** What the START passed or, for a finished entry, the output that was kept. */
  public byte @Nullable [] payload() {
    return payload;
  }

  /** The state that its program last saved. */
  public byte @Nullable [] saved() {
    return saved;
  }
}
