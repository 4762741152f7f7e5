package dev.offshoot.internal.sequence;

import dev.offshoot.harness.LibertyServer;

class EmbeddedSequencesIT extends WatcherSuite {

  @Override
  LibertyServer server() {
    return LibertyServer.shared();
  }
}
