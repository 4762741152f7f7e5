package dev.offshoot.bench;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The results file, in which a new row replaces an earlier run's, and this run's table. */
final class Report {
  private static final Jsonb JSON = JsonbBuilder.create(new JsonbConfig().withFormatting(true));

  private final Path file;
  private final Map<List<String>, Result> all = new LinkedHashMap<>();
  private final List<Result> thisRun = new ArrayList<>();

  Report(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      List.of(JSON.fromJson(Files.readString(file), Result[].class)).forEach(this::merge);
    }
  }

  void add(Result result) throws IOException {
    thisRun.add(result);
    System.err.print(line(result));
    merge(result);
    Files.writeString(file, JSON.toJson(List.copyOf(all.values())) + "\n");
  }

  String table() {
    StringBuilder table =
        new StringBuilder(
            """
            | Workload | Against | Offshoot (spread) | Theirs (spread) | Ratio | Target | Met |
            |---|---|--:|--:|--:|--:|---|
            """);
    thisRun.forEach(row -> table.append(line(row)));
    return table.toString();
  }

  private static String line(Result row) {
    return String.format(
        Locale.ROOT,
        "| %s | %s | %s | %s | %.2f | %.2f | %s |%n",
        row.workload(),
        row.peer(),
        figure(row.ours(), row.unit(), row.oursSpread()),
        figure(row.theirs(), row.unit(), row.theirsSpread()),
        row.ratio(),
        row.target(),
        row.ratio() >= row.target() ? "yes" : "**no**");
  }

  private void merge(Result result) {
    all.put(List.of(result.workload(), result.peer()), result);
  }

  private static String figure(double value, String unit, double spread) {
    return String.format(
        Locale.ROOT,
        value < 10 ? "%.2f %s (%.0f%%)" : value < 100 ? "%.1f %s (%.0f%%)" : "%,.0f %s (%.0f%%)",
        value,
        unit,
        spread * 100);
  }
}
