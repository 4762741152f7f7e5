package dev.offshoot.internal.transfer;

import dev.offshoot.internal.transfer.CopyProgress.Written;
import dev.offshoot.internal.transfer.FileInfo.Kind;
import dev.offshoot.internal.transfer.FileTree.OpenFile;
import dev.offshoot.internal.transfer.Pending.Done;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Writes one source under its temporary name. Each phase makes requests and returns the phase that
 * reads their answers, so that the files of a batch share their round trips.
 */
final class Staging {
  private static final int OVERLAP = 32 << 10;

  /** The rest of the work; empty once the file is whole. */
  interface Phase {
    Optional<Phase> run() throws IOException;
  }

  private final Route route;
  private final FileInfo source;
  private final String sourcePath;
  private final String targetPath;
  private final List<Pending<OpenFile>> open = new ArrayList<>();
  private final CopyJournal journal;
  private final Consumer<Written> checkpoint;
  private Optional<FileInfo> kept = Optional.empty();
  private long resumedAt;

  Staging(Route route, FileInfo source, CopyJournal journal, Consumer<Written> checkpoint) {
    this.route = route;
    this.source = source;
    this.journal = journal;
    this.checkpoint = checkpoint;
    sourcePath = route.source(source.name());
    targetPath = route.target(source.name());
  }

  String name() {
    return source.name();
  }

  long resumedAt() {
    return resumedAt;
  }

  Written whole() {
    return upTo(keptSize() + source.size());
  }

  Phase begin(List<Written> partial) {
    Pending<Optional<FileInfo>> target = route.to().stat(targetPath);
    Pending<OpenFile> input = opened(route.from().read(sourcePath));
    return () -> Optional.of(openOutput(target.get(), input.get(), partial));
  }

  /** Closes what is open, on any path out. */
  List<Pending<Done>> close() {
    List<Pending<Done>> closing = new ArrayList<>();
    for (Pending<OpenFile> file : open) {
      try {
        closing.add(file.get().close());
      } catch (IOException neverOpened) {
        closing.add(() -> Done.DONE);
      }
    }
    open.clear();
    return closing;
  }

  private Phase openOutput(Optional<FileInfo> target, OpenFile input, List<Written> partial)
      throws IOException {
    List<Pump.Input> inputs = new ArrayList<>();
    if (target.isPresent()) {
      requireWritable(target.get());
      if (route.order().disposition() == Disposition.MOD) {
        kept = target;
        inputs.add(
            new Pump.Input(targetPath, opened(route.to().read(targetPath)).get(), 0, keptSize()));
      }
    }
    inputs.add(new Pump.Input(sourcePath, input, keptSize(), whole().length()));
    for (Written earlier : partial) {
      if (earlier.equals(upTo(earlier.length())) && endsAlike(inputs, earlier.length())) {
        resumedAt = earlier.length();
      }
    }
    String temporary = route.temporary(name());
    Pending<OpenFile> output =
        opened(
            resumedAt > 0
                ? route.to().reopen(temporary)
                : route.to().create(temporary, target.map(FileInfo::mode).orElse(-1)));
    return () -> {
      Pump pump = new Pump(inputs, output.get(), resumedAt, route.chunkSize());
      return Optional.of(() -> Optional.of(send(pump)));
    };
  }

  private Phase send(Pump pump) throws IOException {
    pump.run(
        route.order().checkpoint(), offset -> checkpoint.accept(upTo(offset)), journal::checkStop);
    List<Pending<Done>> closing = close();
    Pending<Optional<FileInfo>> afterwards = route.from().stat(sourcePath);
    return () -> {
      pump.awaitWrites(0);
      for (Pending<Done> closed : closing) {
        closed.get();
      }
      if (afterwards.get().filter(now -> !now.version().equals(source.version())).isPresent()) {
        throw new Pump.SourceChanged(sourcePath);
      }
      return Optional.empty();
    };
  }

  private void requireWritable(FileInfo target) throws FileSystemException {
    if (target.kind() != Kind.FILE) {
      throw new FileSystemException(targetPath, null, "is not a plain file");
    }
    if (route.order().disposition() == Disposition.NEW) {
      throw new FileAlreadyExistsException(
          targetPath, null, "exists, and DISP is NEW. Remove it, or use DISP=RPL or DISP=MOD");
    }
    if (route.order().disposition() == Disposition.MOD && !route.to().replacesAtomically()) {
      throw new FileSystemException(
          targetPath,
          null,
          "DISP=MOD needs a node that can replace a file in one step (posix-rename)");
    }
  }

  /**
   * Whether the temporary file is still there, and holds the input's bytes just before the offset.
   */
  private boolean endsAlike(List<Pump.Input> inputs, long offset) throws IOException {
    String temporary = route.temporary(name());
    long size = route.to().stat(temporary).get().map(FileInfo::size).orElse(-1L);
    if (size < offset || size > whole().length()) {
      return false;
    }
    Pump.Input input = inputs.get(offset > keptSize() ? inputs.size() - 1 : 0);
    int length = (int) Math.min(Math.min(OVERLAP, route.chunkSize()), offset - input.start());
    ByteBuffer arrived =
        opened(route.to().read(temporary)).get().read(offset - length, length).get();
    return arrived.equals(input.file().read(offset - length - input.start(), length).get());
  }

  private Written upTo(long length) {
    return new Written(
        name(),
        source.version(),
        kept.map(FileInfo::version).orElse(""),
        length,
        Math.max(0, length - keptSize()));
  }

  private long keptSize() {
    return kept.map(FileInfo::size).orElse(0L);
  }

  private Pending<OpenFile> opened(Pending<OpenFile> file) {
    open.add(file);
    return file;
  }
}
