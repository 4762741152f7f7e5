package dev.offshoot.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offshoot.harness.Checkout;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.Processes;
import dev.offshoot.harness.User;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code examples/client} as a plain Java program, with the client jar and its libraries. */
class ClientExampleIT {
  private static final Pattern CLIENT_LIBRARY =
      Pattern.compile(
          ".*/(jersey|hk2|javassist|yasson|parsson|jakarta\\.(ws\\.rs|json|json\\.bind|inject|annotation|activation)-api)/.*");

  @TempDir Path directory;

  @Test
  void theExampleRunsOverHttpsWithATruststore() throws Exception {
    LibertyServer server = LibertyServer.shared();
    Path certificate = directory.resolve("server.pem");
    Path truststore = directory.resolve("trust.p12");
    Files.writeString(
        certificate,
        Processes.run(
            tool("keytool"),
            "-printcert",
            "-rfc",
            "-sslserver",
            "localhost:" + server.httpsPort()));
    Processes.run(
        tool("keytool"),
        "-importcert",
        "-noprompt",
        "-file",
        certificate.toString(),
        "-keystore",
        truststore.toString(),
        "-storepass",
        "changeit");
    String url = "https://localhost:" + server.httpsPort() + "/offshoot/api";
    String classpath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> CLIENT_LIBRARY.matcher(jar).matches() || jar.contains("jspecify"))
            .collect(
                Collectors.joining(
                    File.pathSeparator,
                    Checkout.TARGET.resolve("offshoot-client.jar") + File.pathSeparator,
                    ""));
    ProcessBuilder example =
        new ProcessBuilder(
            tool("java"),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classpath,
            Checkout.ROOT.resolve("examples/client/src/main/java/example/Tour.java").toString());
    example
        .environment()
        .putAll(
            Map.of(
                "OFFSHOOT_URL",
                url,
                "OFFSHOOT_PASSWORD",
                User.ADMIN.password(),
                "OFFSHOOT_TRUSTSTORE",
                truststore.toString()));

    assertThat(Processes.run(example).lines())
        .containsExactly(
            "run: hello",
            "START cancelled: true",
            "in order: 300",
            "in order: 0",
            "in parallel: 42",
            "durable: collected later");
    try (OffshootClient untrusting = OffshootClient.at(url).password("admin", "unsent").build()) {
      assertThatThrownBy(() -> untrusting.run("ECHO", Map.of()))
          .isInstanceOf(UnreachableException.class);
    }
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
