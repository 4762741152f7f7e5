package dev.offshoot.internal.store;

import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import javax.sql.XADataSource;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;

/**
 * The database, through its two pools. It is opened and migrated at first use, so that a server can
 * start while its database is down.
 */
public final class Database {
  /**
   * How to reach the database.
   *
   * @param application the pool that programs use, whose connections join a JTA transaction
   * @param engine a small pool whose connections never do
   * @param migrate false if a DBA applies the migrations
   */
  public record Pools(DataSource application, DataSource engine, boolean migrate) {}

  private record Opened(Pools pools, Session joined, Session engine, RowLocks locks) {}

  private final Supplier<Pools> pools;
  private final BooleanSupplier inTransaction;
  private volatile @Nullable Opened opened;

  public Database(Supplier<Pools> pools, BooleanSupplier inTransaction) {
    this.pools = pools;
    this.inTransaction = inTransaction;
  }

  /** The calling thread's transaction or, if it has none, the engine's pool. */
  public Session current() {
    return inTransaction.getAsBoolean() ? open().joined() : engine();
  }

  /** The engine's pool, on which each statement commits at once, whatever the caller is in. */
  public Session engine() {
    return open().engine();
  }

  /** A connection of the engine's pool for one thread to keep; each new one is first prepared. */
  public DedicatedSession dedicated(Consumer<Session> prepare) {
    return new DedicatedSession(open().pools().engine(), dialect(), prepare);
  }

  public Dialect dialect() {
    return engine().dialect();
  }

  public RowLocks rowLocks() {
    return open().locks();
  }

  private Opened open() {
    Opened ready = opened;
    return ready != null ? ready : openFirst();
  }

  private synchronized Opened openFirst() {
    Opened ready = opened;
    if (ready == null) {
      Pools given = pools.get();
      Dialect dialect = dialectOf(given.engine());
      refuseEmbeddedXa(given.application(), dialect);
      if (given.migrate()) {
        migrate(given.engine(), dialect);
      }
      ready =
          new Opened(
              given,
              Session.pooled(given.application(), dialect, true),
              Session.pooled(given.engine(), dialect, false),
              new RowLocks(dialect));
      opened = ready;
    }
    return ready;
  }

  private static Dialect dialectOf(DataSource source) {
    try (Connection connection = source.getConnection()) {
      return Dialect.ofProduct(connection.getMetaData().getDatabaseProductName());
    } catch (SQLException e) {
      throw new StoreException("a connection", e);
    }
  }

  /** HSQLDB forgets a prepared transaction at a hard stop, so it must never take part in one. */
  private static void refuseEmbeddedXa(DataSource source, Dialect dialect) {
    try {
      if (dialect == Dialect.HSQLDB && source.isWrapperFor(XADataSource.class)) {
        throw new OffshootException(
            Condition.RESUNAVAIL,
            0,
            "The queue's data source is XA, which HSQLDB cannot keep safe across a crash."
                + " Give it type=\"java.sql.Driver\", or use PostgreSQL.");
      }
    } catch (SQLException e) {
      throw new StoreException("a connection", e);
    }
  }

  private static void migrate(DataSource source, Dialect dialect) {
    try {
      Migrations.apply(source, dialect);
    } catch (FlywayException e) {
      throw new StoreException("a migration", new SQLException(e.getMessage(), e));
    }
  }
}
