package dev.offshoot.internal.queue;

import dev.offshoot.internal.store.Database;

/** What all the engine's threads share to reach the database and the other servers. */
record Cluster(
    Database database, DatabaseClock clock, Signals signals, Wakeups wakeups, Outages outages) {}
