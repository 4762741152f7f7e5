package dev.offshoot.internal.sequence;

import static dev.offshoot.internal.sequence.Folder.soon;

import dev.offshoot.harness.Database;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.PostgresCluster;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PostgresqlSequencesIT extends WatcherSuite {

  private static Database database;
  private static LibertyServer server;

  @BeforeAll
  static void start() {
    database = PostgresCluster.shared().newDatabase();
    server = LibertyServer.plan().database(database).env("LC_ALL", "C").start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Override
  LibertyServer server() {
    return server;
  }

  @Test
  void moreIdleWatchersThanPooledConnectionsHoldNoneAndNoTransaction() {
    List<Folder> folders = Stream.generate(() -> new Folder(server)).limit(60).toList();
    for (Folder folder : folders) {
      folder.drop("file", "1");
      folder.watch();
    }
    folders.forEach(folder -> folder.awaitFiles("", ".archive/file"));

    soon().until(() -> database.number("SELECT count(*) FROM offshoot_file WHERE NOT kept") == 0);
    soon()
        .until(
            () ->
                database.number(
                        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state LIKE 'idle in%'")
                    == 0);
    folders.forEach(Folder::close);
  }
}
