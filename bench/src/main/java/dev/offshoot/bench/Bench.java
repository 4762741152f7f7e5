package dev.offshoot.bench;

import dev.offshoot.harness.Checkout;
import dev.offshoot.harness.Database;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.PostgresCluster;
import dev.offshoot.harness.ServerPlan;
import dev.offshoot.harness.User;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What one workload has to work with. No other workload shares its database or its server. */
public final class Bench implements AutoCloseable {
  final Report report;
  final boolean quick;

  private final Database database = PostgresCluster.shared().newDatabase();
  private final ServerPlan plan =
      LibertyServer.plan()
          .defaultJvm()
          .database(database)
          .warFile(Checkout.ROOT.resolve("bench/target/offshoot.war"));
  private @Nullable LibertyServer server;

  Bench(Report report, boolean quick) {
    this.report = report;
    this.quick = quick;
  }

  /** One number for a full run, and another for {@code --quick}. */
  public int size(int full, int brief) {
    return quick ? brief : full;
  }

  /** How long one round of a rate lasts. */
  public int roundMillis() {
    return size(1000, 400);
  }

  public Database database() {
    return database;
  }

  /** The shipped server on {@link #database}. Change it before the first use of the server. */
  public ServerPlan plan() {
    return plan;
  }

  /** The workload's server, which starts at first use. */
  public LibertyServer server() {
    if (server == null) {
      server = plan.start();
    }
    return server;
  }

  /** Ends the server, so that the next use starts a cold one on the same database. */
  public void stopServer() {
    if (server != null) {
      server.stop();
      server = null;
    }
  }

  /** A measurement that the bean of this class takes inside the server. */
  public Callable<Double> trial(Class<? extends Trial> type, Map<String, ?> parameters) {
    return () ->
        Double.valueOf(
            server()
                .http("/offshoot/trials/")
                .as(User.ADMIN)
                .post(type.getName(), parameters)
                .expect(200)
                .body());
  }

  public Comparison compare(String workload, Unit unit, Callable<Double> ours) {
    // A new server's compiler is still busy during the first comparison.
    int warmUps = server == null ? size(8, 6) : size(2, 1);
    return new Comparison(this, workload, unit, ours).warmUps(warmUps);
  }

  @Override
  public void close() {
    if (server != null) {
      server.kill();
    }
  }
}
