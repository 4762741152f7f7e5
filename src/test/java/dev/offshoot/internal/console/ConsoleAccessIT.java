package dev.offshoot.internal.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.Http;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every page and action, as nobody and in each role, over plain HTTP. */
class ConsoleAccessIT {
  private static Http console;

  @BeforeAll
  static void connect() {
    console = LibertyServer.shared().http("/offshoot/console/");
  }

  static Stream<String> pages() {
    return Stream.of(
        "overview",
        "overview?range=hour",
        "queues",
        "queues?queue=HO&status=HE&search=x&deadline=missed",
        "queues?queue=DONE",
        "tasks",
        "task?id=1",
        "transactions",
        "transaction?id=ECHO",
        "nodes",
        "processes",
        "audit",
        "audit?search=x&page=9");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void aPageIsForViewersAndAbove(String page) {
    assertThat(console.get(page).expect(303).header("Location"))
        .startsWith("/offshoot/console/sign-in?next=");
    Stream.of(User.STRANGER, User.NODE, User.SUBMITTER)
        .forEach(user -> console.as(user).get(page).expect(403));
    Stream.of(User.VIEWER, User.OPERATOR, User.ADMIN)
        .forEach(user -> console.as(user).get(page).expect(200));
  }

  @Test
  void theRootIsTheOverview() {
    Http root = LibertyServer.shared().http("/offshoot/");

    root.get("").expect(303);
    assertThat(root.as(User.VIEWER).get("").expect(200).body()).contains("<h1>Overview</h1>");
  }
}
