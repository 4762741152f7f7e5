package dev.offshoot.internal.queue;

import dev.offshoot.harness.Database;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.PostgresCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterIT implements EntryBehaviour {
  private LibertyServer one;

  @BeforeAll
  void startServers() {
    Database database = PostgresCluster.shared().newDatabase();
    one = LibertyServer.plan().database(database).start();
  }

  @AfterAll
  void stopServers() {
    one.close();
  }

  @Override
  public LibertyServer server() {
    return one;
  }
}
