package dev.offshoot.samples;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;

/** The samples' business table. It has no key, so that a task that ran twice would show. */
@ApplicationScoped
public class Ledger {
  /** How many rows there are, and how many different ones. */
  public record Totals(long count, long distinct) {}

  private static final Logger LOG = Logger.getLogger(Ledger.class.getName());

  @Resource(lookup = "jdbc/offshoot")
  private DataSource shared;

  @Resource(lookup = "jdbc/offshootEngine")
  private DataSource outsideTransactions;

  private volatile boolean created;

  /** Adds a row in the caller's transaction. */
  public void add(String content) throws SQLException {
    try (Connection connection = connect();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO sample_ledger (content) VALUES (?)")) {
      insert.setString(1, content);
      insert.executeUpdate();
    }
  }

  public Totals totals() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery("SELECT COUNT(*), COUNT(DISTINCT content) FROM sample_ledger")) {
      row.next();
      return new Totals(row.getLong(1), row.getLong(2));
    }
  }

  void createAtStart(@Observes @Initialized(ApplicationScoped.class) Object started) {
    try {
      create();
    } catch (SQLException e) {
      LOG.log(Level.FINE, "The ledger will be created at its first use.", e);
    }
  }

  private Connection connect() throws SQLException {
    if (!created) {
      create();
    }
    return shared.getConnection();
  }

  private synchronized void create() throws SQLException {
    if (!created) {
      try (Connection connection = outsideTransactions.getConnection();
          Statement statement = connection.createStatement()) {
        statement.execute("CREATE TABLE IF NOT EXISTS sample_ledger (content VARCHAR(10000000))");
      }
      created = true;
    }
  }
}
