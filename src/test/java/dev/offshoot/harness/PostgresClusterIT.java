package dev.offshoot.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PostgresClusterIT {
  @Test
  void aPreparedTransactionOutlivesACrashAndARestart() {
    try (PostgresCluster cluster = new PostgresCluster()) {
      Database database = cluster.newDatabase();
      database.execute("BEGIN; CREATE TABLE kept (n INT); PREPARE TRANSACTION 'kept'");
      cluster.crash();
      assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
      cluster.start();
      cluster.restart();

      assertThat(database.number("SELECT count(*) FROM pg_prepared_xacts")).isEqualTo(1);
    }
  }
}
