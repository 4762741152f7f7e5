package dev.offshoot.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.Database;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.PostgresCluster;
import dev.offshoot.harness.User;
import org.junit.jupiter.api.Test;

class DatabaseIT {
  @Test
  void embeddedDatabaseKeepsItsRowsThroughAHardKillAndAStop() {
    try (LibertyServer server = LibertyServer.plan().start()) {
      Http http = server.http("/offshoot").as(User.ADMIN);
      http.post("/notes").expect(200);
      server.kill();
      server.start();
      http.post("/notes").expect(200);
      server.restart();

      assertThat(http.get("/notes").expect(200).at("/count")).isEqualTo("2");
      assertThat(server.dataDirectory().resolve("database/offshoot.script")).exists();
    }
  }

  @Test
  void aPostgresUrlSwitchesBothPoolsAndPasswordsStayAsTyped() {
    Database database = PostgresCluster.shared().newDatabase();
    String password = "a//b\\c, $d$$e&\"f/";
    database.execute("CREATE USER awkward SUPERUSER PASSWORD '" + password + "'");
    try (LibertyServer server =
        LibertyServer.plan()
            .database(new Database(database.port(), database.name(), "awkward", password))
            .env("OFFSHOOT_ADMIN_PASSWORD", password)
            .start()) {
      Http http = server.http("/offshoot").as("admin", password);
      http.post("/notes").expect(200);

      assertThat(database.number("SELECT count(*) FROM note")).isEqualTo(1);
      assertThat(http.get("/notes").expect(200).at("/listens")).isEqualTo("true");
    }
  }
}
