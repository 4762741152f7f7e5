package dev.offshoot.internal.sequence;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.dataqueue.DataQueues;
import dev.offshoot.internal.queue.DatabaseClock;
import dev.offshoot.internal.queue.Entries;
import dev.offshoot.internal.queue.Starts;
import dev.offshoot.internal.setting.Settings;
import dev.offshoot.internal.store.Transactions;
import dev.offshoot.internal.watcher.Inboxes;
import jakarta.inject.Inject;

/** What every run works with. */
@Shared
final class Services {

  @Inject SequenceRecords records;
  @Inject Settings settings;
  @Inject Transactions transactions;
  @Inject DatabaseClock clock;
  @Inject Inboxes inboxes;
  @Inject DataQueues queues;
  @Inject Starts starts;
  @Inject Entries entries;
  @Inject Targets targets;
}
