package dev.offshoot.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.InContainer;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class DataSourcesIT extends InContainer {
  @Resource(lookup = "jdbc/offshoot")
  DataSource application;

  @Resource(lookup = "jdbc/offshootEngine")
  DataSource engine;

  @Inject UserTransaction transaction;

  @Test
  void onlyTheApplicationsPoolJoinsATransaction() throws Exception {
    execute(engine, "CREATE TABLE pool_mark (pool VARCHAR(20))");
    transaction.begin();
    execute(application, "INSERT INTO pool_mark VALUES ('application')");
    execute(engine, "INSERT INTO pool_mark VALUES ('engine')");
    transaction.rollback();

    assertThat(value("SELECT GROUP_CONCAT(pool) FROM pool_mark")).isEqualTo("engine");
  }

  @Test
  void embeddedDatabaseIsDurableAndNeverStalls() throws SQLException {
    assertThat(property("hsqldb.write_delay")).isEqualTo("false");
    assertThat(property("hsqldb.tx")).isEqualTo("MVCC");
    assertThat(property("hsqldb.log_size")).isEqualTo("0");
  }

  private String property(String name) throws SQLException {
    return value(
        "SELECT property_value FROM information_schema.system_properties WHERE property_name = '%s'"
            .formatted(name));
  }

  private String value(String query) throws SQLException {
    try (Connection connection = engine.getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      rows.next();
      return rows.getString(1);
    }
  }

  private static void execute(DataSource pool, String sql) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
