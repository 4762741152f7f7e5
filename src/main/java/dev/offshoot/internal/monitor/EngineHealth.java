package dev.offshoot.internal.monitor;

import dev.offshoot.OffshootException;
import dev.offshoot.internal.container.EnginePart;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.store.Database;
import dev.offshoot.internal.store.Servers;
import dev.offshoot.internal.task.Dispatcher;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.time.Duration;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The health checks. Anyone can call them, so they say UP or DOWN and nothing more. */
@Shared
final class EngineHealth implements EnginePart {
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

  private final Dispatcher dispatcher;
  private final Database database;
  private volatile boolean started;
  private volatile long lastBeat = System.nanoTime();

  @Inject
  EngineHealth(Dispatcher dispatcher, Database database) {
    this.dispatcher = dispatcher;
    this.database = database;
    dispatcher.keepHouse(() -> lastBeat = System.nanoTime());
  }

  @Override
  public void start() {
    started = true;
  }

  @Override
  public int order() {
    return 100;
  }

  /** Down only when a restart would help, which it would not while the database is away. */
  @Produces
  @Liveness
  HealthCheck live() {
    return () ->
        HealthCheckResponse.named("offshoot-dispatcher")
            .status(
                dispatcher.isStopping() || System.nanoTime() - lastBeat < LONGEST_SILENCE.toNanos())
            .build();
  }

  @Produces
  @Readiness
  HealthCheck ready() {
    return () ->
        HealthCheckResponse.named("offshoot-queue")
            .status(started && !dispatcher.isStopping() && databaseAnswers())
            .build();
  }

  private boolean databaseAnswers() {
    try {
      return Servers.list(database.engine()).stream().anyMatch(server -> !server.isExpired());
    } catch (OffshootException unreachable) {
      return false;
    }
  }
}
