package dev.offshoot.internal.queue;

import dev.offshoot.harness.LibertyServer;

class EmbeddedQueueIT implements EntryBehaviour {
  @Override
  public LibertyServer server() {
    return LibertyServer.shared();
  }
}
