package dev.offshoot.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.exporter.ExplodedExporter;
import org.jspecify.annotations.Nullable;

/** One test server's Liberty user directory: the shipped configuration plus a plan's changes. */
final class ServerDirectory {
  private static final Path KEYS = Checkout.TARGET.resolve("server-keys");

  final Path user = Checkout.newDirectory("server");
  final int httpPort = Ports.free();
  final int httpsPort = Ports.free();
  final String name;
  final Path config;
  final Path data;
  final Map<String, String> environment = new LinkedHashMap<>();

  private final ServerPlan plan;
  private final Map<String, String> settings;
  private int changes;

  ServerDirectory(ServerPlan plan) {
    this.plan = plan;
    name = plan.name;
    config = user.resolve("servers").resolve(name);
    settings = new LinkedHashMap<>(plan.settings);
    data = Objects.requireNonNullElse(plan.data, user.resolve("data"));
    environment.put("OFFSHOOT_DATA", data.toString());
    environment.put("OFFSHOOT_HTTP_PORT", Integer.toString(httpPort));
    environment.put("OFFSHOOT_HTTPS_PORT", Integer.toString(httpsPort));
    if (!plan.firstStart) {
      environment.put("OFFSHOOT_ADMIN_PASSWORD", User.ADMIN.password());
      override("users.xml", User.registry());
    }
    environment.putAll(plan.environment);
    if (plan.isOrdinary() && Files.exists(KEYS)) {
      Disk.copy(KEYS, data);
    }

    Disk.copy(Checkout.ROOT.resolve("liberty"), config);
    if (!plan.monitoring) {
      Disk.write(config.resolve("monitoring.xml"), "<server/>\n");
    }
    Disk.write(
        config.resolve("server.xml"),
        Objects.requireNonNullElse(plan.serverXml, Disk.read(Checkout.ROOT.resolve("server.xml"))));
    for (Class<?> driver : List.of(org.hsqldb.jdbc.JDBCDriver.class, org.postgresql.Driver.class)) {
      Path jar = Checkout.jarOf(driver);
      Disk.copy(jar, config.resolve("jdbc").resolve(jar.getFileName()));
    }
    Disk.write(config.resolve("jvm.options"), String.join("\n", plan.jvmOptions) + "\n");
    Disk.write(config.resolve("bootstrap.properties"), "com.ibm.ws.logging.newLogsOnStart=false\n");
    override("plan.xml", plan.xml.toString());
    writeSettings();
  }

  void deploy() {
    Path apps = Disk.emptyDirectory(config.resolve("apps"));
    plan.war.get().as(ExplodedExporter.class).exportExploded(apps.toFile(), "offshoot.war");
  }

  /** Whether this server is the checkout's first, whose keys save the others a second each. */
  boolean makesKeysForOthers() {
    return plan.isOrdinary() && Files.notExists(KEYS);
  }

  void shareKeys() {
    Stream.of("security", "admin-password", "users.xml")
        .forEach(file -> Disk.copy(data.resolve(file), KEYS.resolve(file)));
  }

  /**
   * Sets or, given null, removes a setting. Returns the name of a new empty file, which Liberty
   * logs in the first update that is sure to include the change.
   */
  String set(String key, @Nullable String value) {
    settings.compute(key, (same, old) -> value);
    writeSettings();
    String mark = "change-" + ++changes + ".xml";
    override(mark, "");
    return mark;
  }

  /** Liberty's {@code server} command, with none of the developer's own Offshoot variables. */
  ProcessBuilder command(String action) {
    ProcessBuilder command = new ProcessBuilder(Checkout.LIBERTY + "/bin/server", action, name);
    command.environment().keySet().removeIf(variable -> variable.startsWith("OFFSHOOT_"));
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().put("WLP_USER_DIR", user.toString());
    command.environment().putAll(environment);
    if (action.equals("run")) {
      command.environment().putAll(plan.clock);
    }
    return command;
  }

  private void writeSettings() {
    override("settings.xml", variables(settings));
  }

  private static String variables(Map<String, String> values) {
    return values.entrySet().stream()
        .map(e -> "<variable name='%s' value='%s'/>\n".formatted(e.getKey(), escape(e.getValue())))
        .collect(Collectors.joining());
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("'", "&apos;");
  }

  private void override(String file, String elements) {
    Disk.write(
        config.resolve("configDropins/overrides").resolve(file),
        "<server>\n" + elements + "</server>\n");
  }
}
