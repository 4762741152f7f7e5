package dev.offshoot.internal.queue;

import dev.offshoot.internal.store.Database;
import dev.offshoot.internal.store.Dialect;
import dev.offshoot.internal.store.Notifications;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Receives the signals of other servers. */
final class Receiver extends Loop {
  /** How soon the thread notices that it was stopped. */
  private static final Duration WAIT = Duration.ofMillis(500);

  private final Database database;
  private final Signals signals;
  private @Nullable Notifications notifications;

  Receiver(Database database, Signals signals, Outages outages) {
    super(outages);
    this.database = database;
    this.signals = signals;
  }

  @Override
  void step() {
    if (database.dialect() == Dialect.HSQLDB) {
      sleep(Long.MAX_VALUE / 2000);
      return;
    }
    if (notifications == null) {
      notifications = new Notifications(database, signals::missedHere);
    }
    notifications.receive(WAIT).forEach(signals::receive);
  }

  @Override
  void reset() {
    if (notifications != null) {
      notifications.close();
    }
  }
}
