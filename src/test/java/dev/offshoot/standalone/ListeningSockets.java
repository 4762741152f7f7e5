package dev.offshoot.standalone;

import dev.offshoot.harness.Processes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The TCP sockets that a process listens on, as Linux lists them. */
final class ListeningSockets {
  private static final String LISTEN = "0A";

  private ListeningSockets() {}

  static List<InetSocketAddress> of(long pid) throws IOException {
    String open = Processes.run("sh", "-c", "readlink /proc/" + pid + "/fd/* || true");
    List<InetSocketAddress> sockets = new ArrayList<>();
    for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] fields = line.strip().split(" +", -1);
        if (fields[3].equals(LISTEN) && open.contains("socket:[" + fields[9] + "]")) {
          sockets.add(address(fields[1]));
        }
      }
    }
    return sockets;
  }

  /** The host is hexadecimal, in 32-bit words of the machine's byte order. */
  private static InetSocketAddress address(String field) throws IOException {
    int colon = field.indexOf(':');
    ByteBuffer host = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
    for (int word = 0; word < colon; word += 8) {
      host.putInt(HexFormat.fromHexDigits(field, word, word + 8));
    }
    return new InetSocketAddress(
        InetAddress.getByAddress(host.array()),
        HexFormat.fromHexDigits(field.substring(colon + 1)));
  }
}
