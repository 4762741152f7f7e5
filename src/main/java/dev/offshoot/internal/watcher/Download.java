package dev.offshoot.internal.watcher;

import dev.offshoot.internal.task.CurrentTask;
import dev.offshoot.internal.task.RunningTask;
import dev.offshoot.internal.transfer.Copy;
import dev.offshoot.internal.transfer.CopyJournal;
import dev.offshoot.internal.transfer.CopyOrder;
import dev.offshoot.internal.transfer.CopyProgress;
import dev.offshoot.internal.transfer.Disposition;
import dev.offshoot.internal.transfer.FilePattern;
import dev.offshoot.internal.transfer.FileTree;
import dev.offshoot.internal.transfer.Pending;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Copies a file that was taken on a node to where its task reads it. A failed copy starts over. */
final class Download implements CopyJournal {

  private Download() {}

  static boolean run(FileTree remote, FileTree local, TakenFile file) throws IOException {
    CopyOrder order =
        new CopyOrder(
            FilePattern.literal(file.location()),
            file.local(),
            Disposition.RPL,
            0,
            Optional.empty());
    Optional<String> failure =
        new Copy(remote, local, order, "watched", new Download()).run(CopyProgress.NONE).failure();
    if (failure.isPresent()) {
      throw new IOException(failure.get());
    }
    return true;
  }

  @Override
  public void save(CopyProgress progress, List<String> temporaries) {}

  @Override
  public void checkStop() {
    CurrentTask.get().ifPresent(RunningTask::checkAlive);
  }

  /** No other copy has this target. */
  @Override
  public <T> T alone(Pending<T> work) throws IOException {
    return work.get();
  }
}
