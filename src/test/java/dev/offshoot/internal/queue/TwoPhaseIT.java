package dev.offshoot.internal.queue;

import static dev.offshoot.internal.queue.Stage.awaitDone;
import static dev.offshoot.internal.queue.Stage.awaitState;
import static dev.offshoot.internal.queue.Stage.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.Database;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.PostgresCluster;
import dev.offshoot.harness.User;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Started tasks that write to two databases, through XA data sources. */
class TwoPhaseIT {
  private static final String SOURCE =
      """
      <dataSource jndiName="%s" type="javax.sql.XADataSource" isolationLevel="TRANSACTION_READ_COMMITTED">
        <jdbcDriver libraryRef="global"/>
        <properties.postgresql URL="%s" user="%s" password="%s"/>
      </dataSource>
      """;
  private static final String ONE_PHASE =
      """
      <dataSource jndiName="jdbc/onePhase" type="java.sql.Driver">
        <jdbcDriver libraryRef="global"/>
        <properties URL="${OFFSHOOT_DB_URL}" user="${OFFSHOOT_DB_USER}" password="${OFFSHOOT_DB_PASSWORD}"/>
      </dataSource>
      """;

  /** Row 0 stalls its second PREPARE for as long as someone holds lock 1 in that database. */
  private static final String TABLE =
      """
      CREATE TABLE booked (n INTEGER);
      CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF NEW.n = 0 AND EXISTS (SELECT FROM pg_prepared_xacts) THEN
          PERFORM pg_advisory_xact_lock(1);
        END IF;
        RETURN NULL;
      END $$;
      CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON booked INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION stall();
      """;

  private static Database first;
  private static Database second;
  private static LibertyServer server;
  private static Http api;

  @BeforeAll
  static void startServer() {
    first = PostgresCluster.shared().newDatabase();
    second = PostgresCluster.shared().newDatabase();
    first.execute(TABLE);
    second.execute(TABLE);
    server =
        LibertyServer.plan()
            .database(first)
            .xml(source("jdbc/first", first) + source("jdbc/second", second) + ONE_PHASE)
            .setting("offshoot.datasource", "jdbc/first")
            .setting("offshoot.lease", "2s")
            .start();
    api = server.as(User.ADMIN);
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void bothCommitOrNeitherAlsoAcrossKills() throws SQLException {
    Stage stage = new Stage();
    awaitState(api, stage.start(api, "QRUN", book(-1) + "; abend neither"), "HO HE");

    long inDoubt;
    try (Connection one = first.connect();
        Connection other = second.connect()) {
      lock(one);
      lock(other);
      inDoubt = stage.start(api, "QRUN", book(0));
      soon().until(() -> first.number("SELECT COUNT(*) FROM pg_locks WHERE NOT granted") > 0);
      api.post(
              "/starts",
              IntStream.range(1, 1000).mapToObj(n -> stage.request("QRUN", book(n))).toList())
          .expect(201);
      soon()
          .pollInterval(Duration.ofMillis(5))
          .until(() -> second.number("SELECT COUNT(*) FROM booked") > 50);
      server.kill();
      assertThat(first.number("SELECT COUNT(*) FROM pg_prepared_xacts")).isPositive();
    }
    server.start();

    awaitDone(api, inDoubt);
    soon()
        .until(
            () ->
                first.number(
                        "SELECT COUNT(*) FROM offshoot_entry WHERE transid = 'QRUN' AND status <> 'HE'")
                    == 0);
    soon().until(() -> first.number("SELECT COUNT(*) FROM pg_prepared_xacts") == 0);
    for (Database each : List.of(first, second)) {
      assertThat(each.number("SELECT COUNT(*) FROM booked")).isEqualTo(1000);
      assertThat(each.number("SELECT COUNT(DISTINCT n) FROM booked WHERE n >= 0")).isEqualTo(1000);
    }
  }

  @Test
  void workInTheSecondSourceAloneThatCannotPrepareKeepsItsEntry() {
    second.execute("CREATE TABLE once (n INTEGER UNIQUE DEFERRABLE INITIALLY DEFERRED)");

    long id = new Stage().start(api, "QRUN", "sql-on jdbc/second INSERT INTO once VALUES (1), (1)");

    awaitState(api, id, "HO HE");
    assertThat(second.number("SELECT COUNT(*) FROM once")).isZero();
  }

  @Test
  void anEntryThatAnInDoubtTransactionHoldsDelaysNoOtherEnding() {
    Stage stage = new Stage();
    long locked = stage.start(api, "QRUN", "note began; await go; note failing; abend no");
    stage.awaitNotes("began");
    first.execute(
        "BEGIN; SELECT FROM offshoot_entry WHERE id = %d FOR UPDATE; PREPARE TRANSACTION 'doubt'"
            .formatted(locked));
    try {
      stage.open("go");
      stage.awaitNotes("began", "failing");
      awaitState(api, stage.start(api, "QRUN", "children 1; abend too"), "HO HE");
      assertThat(Stage.state(api, locked)).isEqualTo("EX EX");
    } finally {
      first.execute("ROLLBACK PREPARED 'doubt'");
    }
    awaitState(api, locked, "HO HE");
  }

  @Test
  void aOnePhaseSourceBesideXaIsRefused() {
    long id = new Stage().start(api, "QRUN", "sql-on jdbc/onePhase INSERT INTO booked VALUES (-2)");

    awaitState(api, id, "HO HE");
    assertThat(first.number("SELECT COUNT(*) FROM booked WHERE n = -2")).isZero();
  }

  @Test
  void theEmbeddedDatabaseIsRefusedAsXa() {
    String embeddedXa =
        """
        <dataSource jndiName="jdbc/embeddedXa" type="javax.sql.XADataSource">
          <jdbcDriver libraryRef="global" javax.sql.XADataSource="org.hsqldb.jdbc.pool.JDBCXADataSource"/>
          <properties url="jdbc:hsqldb:mem:xa" user="SA" password=""/>
        </dataSource>
        """;
    try (LibertyServer embedded =
        LibertyServer.plan()
            .xml(embeddedXa)
            .setting("offshoot.datasource", "jdbc/embeddedXa")
            .create()) {
      assertThat(embedded.tryStart()).isFalse();
      assertThat(embedded.log()).contains("is XA, which HSQLDB cannot keep safe");
    }
  }

  private static String book(int n) {
    return "sql-on jdbc/first INSERT INTO booked VALUES (%1$d); sql-on jdbc/second INSERT INTO booked VALUES (%1$d)"
        .formatted(n);
  }

  private static void lock(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SELECT pg_advisory_lock(1)");
    }
  }

  private static String source(String name, Database database) {
    return SOURCE.formatted(name, database.url(), database.user(), database.password());
  }
}
