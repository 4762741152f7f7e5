package dev.offshoot.internal.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One use of a named statement: set its parameters, then run it. Instants and durations are bound
 * as {@link Micros}. Where the text holds several statements, the rows are those of the last query
 * and the count is that of the last change.
 */
public final class Query {
  /** Never repeats, so that the time of a claim identifies it. */
  private static final AtomicLong EMBEDDED_CLOCK = new AtomicLong();

  private static final long LONGEST_STANDSTILL_MICROS = 1_000_000;

  private record Null(int type) {}

  private record Elements(String type, List<?> values) {}

  private final Session session;
  private final SqlTemplate template;
  private final Map<String, Object> values = new HashMap<>();
  private int timeoutSeconds = StatementLimit.seconds();
  private int changed;

  Query(Session session, SqlTemplate template) {
    this.session = session;
    this.template = template;
  }

  public Query with(String name, @Nullable String value) {
    return set(name, value, Types.VARCHAR);
  }

  public Query with(String name, long value) {
    return set(name, value, Types.BIGINT);
  }

  public Query with(String name, @Nullable Long value) {
    return set(name, value, Types.BIGINT);
  }

  public Query with(String name, int value) {
    return set(name, value, Types.INTEGER);
  }

  public Query with(String name, @Nullable Integer value) {
    return set(name, value, Types.INTEGER);
  }

  /** False counts as not set, for a line that depends on this parameter. */
  public Query with(String name, boolean value) {
    return set(name, value, Types.BOOLEAN);
  }

  public Query with(String name, byte @Nullable [] value) {
    return set(name, value, Types.VARBINARY);
  }

  public Query with(String name, @Nullable Instant value) {
    return set(name, value == null ? null : Micros.of(value), Types.BIGINT);
  }

  public Query with(String name, @Nullable Duration value) {
    return set(name, value == null ? null : Micros.of(value), Types.BIGINT);
  }

  public Query withTexts(String name, Collection<? extends @Nullable String> texts) {
    return withArray(name, "varchar", texts);
  }

  public Query withNumbers(String name, Collection<? extends @Nullable Long> numbers) {
    return withArray(name, "bigint", numbers);
  }

  /** An empty collection counts as not set, for a line that depends on this parameter. */
  Query withArray(String name, String type, Collection<?> elements) {
    return set(name, new Elements(type, new ArrayList<>(elements)), Types.ARRAY);
  }

  /** Fails the statement if it takes longer, as when it waits for another transaction's lock. */
  Query within(Duration limit) {
    timeoutSeconds = StatementLimit.capping((int) Math.max(1, limit.toSeconds()));
    return this;
  }

  /** Runs the statement and returns the number of rows that it changed. */
  public int update() {
    list(row -> row);
    return changed;
  }

  public <T> Optional<T> first(Row.Reader<T> reader) {
    return list(reader).stream().findFirst();
  }

  /** The first row of a statement that always has one. */
  public <T> T one(Row.Reader<T> reader) {
    return list(reader).get(0);
  }

  public <T> List<T> list(Row.Reader<T> reader) {
    List<SqlTemplate.Statement> statements = template.statements(this::isSet);
    if (session.dialect() == Dialect.HSQLDB) {
      long now = Micros.of(Instant.now());
      with(SqlTemplate.NOW, EMBEDDED_CLOCK.updateAndGet(last -> tickAfter(last, now)));
    }
    return statements.size() == 1
        ? run(session, statements, reader)
        : session.atomically(transaction -> run(transaction, statements, reader));
  }

  /** Steps on while a coarse clock stands still, but follows one that has been set back. */
  static long tickAfter(long last, long now) {
    return now <= last && last - now < LONGEST_STANDSTILL_MICROS ? last + 1 : now;
  }

  private <T> List<T> run(Session on, List<SqlTemplate.Statement> all, Row.Reader<T> reader) {
    return on.connected(
        template.name(),
        connection -> {
          List<T> rows = new ArrayList<>();
          for (SqlTemplate.Statement statement : all) {
            try (PreparedStatement prepared = connection.prepareStatement(statement.sql())) {
              if (timeoutSeconds > 0) {
                prepared.setQueryTimeout(timeoutSeconds);
              }
              int index = 1;
              for (String name : statement.parameters()) {
                bind(connection, prepared, index++, name);
              }
              collect(prepared, reader, rows);
            }
          }
          return rows;
        });
  }

  private <T> void collect(PreparedStatement prepared, Row.Reader<T> reader, List<T> rows)
      throws SQLException {
    ResultSet last = null;
    boolean isQuery = prepared.execute();
    while (isQuery || prepared.getUpdateCount() >= 0) {
      if (isQuery) {
        last = prepared.getResultSet();
      } else {
        changed = prepared.getUpdateCount();
      }
      if (session.dialect() == Dialect.HSQLDB) {
        break;
      }
      isQuery = prepared.getMoreResults(Statement.KEEP_CURRENT_RESULT);
    }
    if (last != null) {
      rows.clear();
      Row row = new Row(last);
      while (last.next()) {
        rows.add(reader.read(row));
      }
    }
  }

  private void bind(Connection connection, PreparedStatement prepared, int index, String name)
      throws SQLException {
    Object value = values.get(name);
    if (value == null) {
      throw new IllegalArgumentException(template.name() + " needs the parameter " + name + ".");
    } else if (value instanceof Null absent) {
      prepared.setNull(index, absent.type());
    } else if (value instanceof Elements elements) {
      prepared.setArray(index, connection.createArrayOf(elements.type(), typed(elements)));
    } else {
      prepared.setObject(index, value);
    }
  }

  /** PostgreSQL's driver sends an array in binary only if its Java type says what it holds. */
  private static Object[] typed(Elements elements) {
    return elements
        .values()
        .toArray(
            switch (elements.type()) {
              case "bigint" -> new Long[0];
              case "varchar" -> new String[0];
              case "bytea" -> new byte[0][];
              default -> new Object[0];
            });
  }

  private boolean isSet(String name) {
    Object value = values.get(name);
    return !(value == null
        || value instanceof Null
        || Boolean.FALSE.equals(value)
        || (value instanceof Elements elements && elements.values().isEmpty()));
  }

  Query set(String name, @Nullable Object value, int type) {
    values.put(name, value == null ? new Null(type) : value);
    return this;
  }
}
