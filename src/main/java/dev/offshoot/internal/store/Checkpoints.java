package dev.offshoot.internal.store;

import java.io.File;

/**
 * HSQLDB's checkpoint, which empties its log. Its own automatic one is off, because a checkpoint
 * stalls every writer until all open transactions have ended.
 */
public final class Checkpoints {
  private static final SqlFile SQL = SqlFile.beside(Checkpoints.class, "checkpoints.sql");

  private Checkpoints() {}

  /** The size of the log, or 0 for a database that has none of ours to mind. */
  public static long logBytes(Session session) {
    if (session.dialect() != Dialect.HSQLDB) {
      return 0;
    }
    String uri = session.sql(SQL, "database.uri").one(row -> row.text("uri"));
    return new File(uri.replaceFirst("^file:", "") + ".log").length();
  }

  /** Checkpoints and returns true, unless a transaction is open. */
  public static boolean takeIfQuiet(Session session) {
    if (session.sql(SQL, "transaction.countOpen").one(row -> row.number("transactions")) > 0) {
      return false;
    }
    session.sql(SQL, "database.checkpoint").update();
    return true;
  }
}
