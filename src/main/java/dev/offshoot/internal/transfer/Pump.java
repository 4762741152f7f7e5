package dev.offshoot.internal.transfer;

import dev.offshoot.internal.transfer.FileTree.OpenFile;
import dev.offshoot.internal.transfer.Pending.Done;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongConsumer;

/** Moves bytes into one file, with reads and writes in flight at once, in constant memory. */
final class Pump {
  static final int BYTES_IN_FLIGHT = 2 << 20;

  /** The source is shorter than it was, or another file altogether. */
  static final class SourceChanged extends IOException {
    private static final long serialVersionUID = 1L;

    SourceChanged(String path) {
      super(path + " keeps changing while it is copied. Copy it when it is complete");
    }
  }

  /** A file whose bytes go from {@code start} up to {@code end} of the output. */
  record Input(String path, OpenFile file, long start, long end) {}

  private record Read(String path, int length, Pending<ByteBuffer> bytes) {}

  private final Deque<Input> inputs;
  private final Deque<Read> reads = new ArrayDeque<>();
  private final Deque<Pending<Done>> writes = new ArrayDeque<>();
  private final OpenFile output;
  private final int chunk;
  private long requested;
  private long written;

  Pump(List<Input> inputs, OpenFile output, long offset, int chunk) {
    this.inputs = new ArrayDeque<>(inputs);
    this.output = output;
    this.chunk = chunk;
    requested = offset;
    written = offset;
    readAhead();
  }

  /** Sends everything, and tells {@code checkpoint} each offset that has reached the disk. */
  void run(long interval, LongConsumer checkpoint, Runnable checkStop) throws IOException {
    long lastCheckpoint = written;
    while (!reads.isEmpty()) {
      checkStop.run();
      Read read = reads.remove();
      ByteBuffer bytes = read.bytes().get();
      if (bytes.remaining() != read.length()) {
        throw new SourceChanged(read.path());
      }
      writes.add(output.write(written, bytes));
      written += read.length();
      readAhead();
      if (interval > 0 && written - lastCheckpoint >= interval && !reads.isEmpty()) {
        long offset = written;
        lastCheckpoint = offset;
        writes.add(output.sync());
        writes.add(
            () -> {
              checkpoint.accept(offset);
              return Done.DONE;
            });
      }
      awaitWrites(2 * BYTES_IN_FLIGHT / chunk);
    }
    writes.add(output.sync());
  }

  /** Waits until no more than this many writes are unanswered. */
  void awaitWrites(int most) throws IOException {
    while (writes.size() > most) {
      writes.remove().get();
    }
  }

  private void readAhead() {
    while (!inputs.isEmpty() && requested - written < BYTES_IN_FLIGHT) {
      Input input = inputs.element();
      if (requested >= input.end()) {
        inputs.remove();
      } else {
        int length = (int) Math.min(chunk, input.end() - requested);
        reads.add(
            new Read(input.path(), length, input.file().read(requested - input.start(), length)));
        requested += length;
      }
    }
  }
}
