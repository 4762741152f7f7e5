package dev.offshoot.stored;

import dev.offshoot.harness.Checkout;
import dev.offshoot.harness.Database;
import dev.offshoot.harness.Disk;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.PostgresCluster;
import dev.offshoot.harness.ServerPlan;
import dev.offshoot.harness.Wars;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

/** One database's dump, with the ids, files and REST answers that were recorded beside it. */
final class Stored {
  private static final Path VERSION_1 =
      Checkout.ROOT.resolve("src/test/resources/stored/version-1");

  private final String database;
  private final JsonObject recorded;

  Stored(String database) {
    this.database = database;
    String text = Disk.read(VERSION_1.resolve(database + ".json"));
    try (JsonReader reader = Json.createReader(new StringReader(text))) {
      recorded = reader.readObject();
    }
  }

  /** The id of the entry that has this label. */
  String id(String label) {
    return recorded.getJsonObject("ids").getString(label);
  }

  /** By path, what the server that stored the data answered to a GET. */
  JsonObject answers() {
    return recorded.getJsonObject("answers");
  }

  /** A server of the current code, not yet started, on the restored database and files. */
  LibertyServer restore() throws IOException {
    String dump = Disk.read(VERSION_1.resolve(database + ".sql"));
    ServerPlan plan = LibertyServer.plan().war(Wars.product());
    LibertyServer server;
    if (database.equals("postgresql")) {
      Database restored = PostgresCluster.shared().newDatabase();
      restored.execute(dump);
      server = plan.database(restored).create();
    } else {
      server = plan.create();
      Disk.write(server.dataDirectory().resolve("database/offshoot.script"), dump);
    }
    JsonObject files = recorded.getJsonObject("files");
    for (String name : files.keySet()) {
      JsonObject content = files.getJsonObject(name);
      Path file = server.dataDirectory().resolve("files").resolve(name);
      Disk.write(file, content.getString("text"));
      Files.setLastModifiedTime(file, FileTime.from(Instant.parse(content.getString("modified"))));
    }
    return server;
  }
}
