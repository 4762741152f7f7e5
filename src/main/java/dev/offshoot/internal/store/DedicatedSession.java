package dev.offshoot.internal.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection for one thread, so that a busy pool cannot delay it. After {@link #close}
 * the next statement takes a new one.
 */
public final class DedicatedSession extends Session implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(DedicatedSession.class.getName());

  /** A database that vanishes without closing its sockets must not hang the engine for ever. */
  private static final int SILENCE_MILLIS = 60_000;

  private final DataSource pool;
  private final Consumer<Session> prepare;
  private @Nullable Connection connection;

  DedicatedSession(DataSource pool, Dialect dialect, Consumer<Session> prepare) {
    super(dialect, false);
    this.pool = pool;
    this.prepare = prepare;
  }

  @Override
  <T> T withConnection(Work<T> work) throws SQLException {
    Connection open = connection;
    if (open == null) {
      open = pool.getConnection();
      connection = open;
      if (dialect() == Dialect.POSTGRESQL) {
        open.setNetworkTimeout(Runnable::run, SILENCE_MILLIS);
      }
      prepare.accept(this);
    }
    return work.on(open);
  }

  /** Ends the connection rather than pooling it, since it carries settings of its own. */
  @Override
  public void close() {
    try (Connection open = connection) {
      connection = null;
      if (open != null && dialect() == Dialect.POSTGRESQL) {
        open.abort(Runnable::run);
      }
    } catch (SQLException e) {
      LOG.log(Level.FINE, "A connection was already broken when it was closed.", e);
    }
  }
}
