package dev.offshoot.bench.workloads;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A loopback port that leads to another, and holds up each request on the way. */
final class SlowLink implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(SlowLink.class.getName());

  private final ServerSocket entrance = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  SlowLink(int target, Duration delay) throws IOException {
    threads.execute(
        () -> {
          try {
            while (true) {
              Socket client = entrance.accept();
              Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
              threads.execute(() -> carry(client, server, delay));
              threads.execute(() -> carry(server, client, Duration.ZERO));
            }
          } catch (IOException closed) {
            LOG.log(Level.FINE, "The link takes no more connections.", closed);
          }
        });
  }

  int port() {
    return entrance.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    entrance.close();
    threads.shutdown();
  }

  /** A request that fills the buffer goes on in the next read, which is not held up again. */
  private static void carry(Socket from, Socket to, Duration delay) {
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = from.getInputStream();
        OutputStream out = to.getOutputStream()) {
      to.setTcpNoDelay(true);
      boolean continued = false;
      for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
        LockSupport.parkNanos(continued ? 0 : delay.toNanos());
        out.write(buffer, 0, count);
        continued = count == buffer.length;
      }
    } catch (IOException closed) {
      LOG.log(Level.FINE, "One side has gone.", closed);
    }
  }
}
