package dev.offshoot.internal.queue;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.store.Database;
import jakarta.inject.Inject;

/** What the queue's threads share to reach the database and the other servers. */
@Shared
final class Cluster {
  private final Database database;
  private final DatabaseClock clock;
  private final Signals signals;
  private final Wakeups wakeups;
  private final Outages outages = new Outages();

  @Inject
  Cluster(Database database, DatabaseClock clock, Signals signals) {
    this.database = database;
    this.clock = clock;
    this.signals = signals;
    this.wakeups = new Wakeups(signals, clock);
  }

  Database database() {
    return database;
  }

  DatabaseClock clock() {
    return clock;
  }

  Signals signals() {
    return signals;
  }

  Wakeups wakeups() {
    return wakeups;
  }

  Outages outages() {
    return outages;
  }
}
