package dev.offshoot.internal.watcher;

import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.node.Sessions;
import dev.offshoot.internal.transfer.FileArea;
import dev.offshoot.internal.transfer.FileRoots;
import jakarta.inject.Inject;
import java.io.IOException;

/** The file roots and nodes that this server's settings define. */
@Shared
final class ServerPlaces implements Places {

  private final FileArea area;
  private final Sessions sessions;

  @Inject
  ServerPlaces(FileArea area, Sessions sessions) {
    this.area = area;
    this.sessions = sessions;
  }

  @Override
  public <T> T with(String node, Sessions.FileWork<T> work) throws IOException {
    try {
      return node.isEmpty() ? work.on(area.files()) : sessions.withFiles(node, work);
    } catch (OffshootException refused) {
      if (refused.condition() == Condition.SYSIDERR) {
        throw new IOException(refused.getMessage(), refused);
      }
      throw refused;
    }
  }

  @Override
  public FileRoots roots() throws IOException {
    return area.roots();
  }
}
