package dev.offshoot.bench;

import dev.offshoot.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The command line of {@code bench/run}. One workload's failure does not stop the others. */
public final class Main {
  private static final Path TARGET = Checkout.ROOT.resolve("bench/target");
  private static final String WORKLOADS = "dev.offshoot.bench.workloads.";

  private Main() {}

  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    List<String> names = new ArrayList<>(List.of(arguments));
    boolean quick = names.remove("--quick");
    Map<String, Class<? extends Workload>> workloads = findWorkloads();
    if (!workloads.keySet().containsAll(names)) {
      System.err.println("Usage: bench/run [--quick] [workload...], from " + workloads.keySet());
      System.exit(2);
    }

    Report report = new Report(TARGET.resolve("results.json"));
    List<String> failed = new ArrayList<>();
    for (String name : names.isEmpty() ? workloads.keySet() : names) {
      try (Bench bench = new Bench(report, quick)) {
        workloads.get(name).getConstructor().newInstance().run(bench);
      } catch (Exception | AssertionError e) {
        e.printStackTrace(System.err);
        failed.add(name);
      }
    }
    System.out.print(report.table());
    failed.forEach(name -> System.err.println("Failed: " + name));
    System.exit(failed.isEmpty() ? 0 : 1);
  }

  /** By name: the class {@code ColdChildren} is {@code cold-children}. */
  private static Map<String, Class<? extends Workload>> findWorkloads()
      throws IOException, ClassNotFoundException {
    Map<String, Class<? extends Workload>> found = new TreeMap<>();
    try (Stream<Path> files =
        Files.list(TARGET.resolve("classes/" + WORKLOADS.replace('.', '/')))) {
      for (String file : files.map(path -> path.getFileName().toString()).toList()) {
        if (file.matches("\\w+\\.class")) {
          String name = file.replace(".class", "");
          Class<?> type = Class.forName(WORKLOADS + name, false, Main.class.getClassLoader());
          if (Workload.class.isAssignableFrom(type)) {
            found.put(
                name.replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT),
                type.asSubclass(Workload.class));
          }
        }
      }
    }
    return found;
  }
}
