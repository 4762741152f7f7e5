package dev.offshoot.bench;

import dev.offshoot.bench.queue.PersistentTimers;
import dev.offshoot.harness.Checkout;
import dev.offshoot.harness.Database;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.PostgresCluster;
import dev.offshoot.harness.ServerPlan;
import org.jspecify.annotations.Nullable;

/**
 * The shipped server, with the benchmark's WAR and a PostgreSQL database. It starts at first use.
 */
final class Site implements AutoCloseable {
  final Database database = PostgresCluster.shared().newDatabase();
  final ServerPlan plan =
      LibertyServer.plan()
          .defaultJvm()
          .database(database)
          .warFile(Checkout.ROOT.resolve("bench/target/offshoot.war"));
  private @Nullable LibertyServer server;

  /** The site that workloads share, so that a run pays once for a start and the JIT compiler. */
  static Site shared() {
    Site site = new Site();
    site.plan.xml(PersistentTimers.SERVER_XML);
    return site;
  }

  LibertyServer server() {
    if (server == null) {
      server = plan.start();
    }
    return server;
  }

  /** Ends the server cleanly, so that the next use starts a cold one on the same database. */
  void stop() {
    if (server != null) {
      server.stop();
      server = null;
    }
  }

  @Override
  public void close() {
    if (server != null) {
      server.kill();
    }
  }
}
