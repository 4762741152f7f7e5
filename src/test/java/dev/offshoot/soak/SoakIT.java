package dev.offshoot.soak;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import dev.offshoot.soak.Checker.Breach;
import dev.offshoot.soak.Checker.Finding;
import dev.offshoot.soak.Request.Promise;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/** The seed fixes the requests and the faults, though not how they interleave. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SoakIT {
  private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("soak.minutes", 0));
  private static final long SEED = Long.getLong("soak.seed", 1);

  private Site site;
  private Driver driver;

  @BeforeAll
  void startSite() throws IOException {
    site = new Site();
    site.start();
    site.servers.forEach(server -> Site.eventually("a lease").until(() -> site.isMember(server)));
    driver = new Driver(site);
  }

  @AfterAll
  void stopSite() {
    if (site != null) {
      site.close();
    }
  }

  /** Each of its waits has a limit of its own. */
  @Test
  @Order(1)
  @Timeout(value = 7, unit = TimeUnit.DAYS)
  void underEveryFaultNothingIsLostRepeatedOutOfOrderEarlyOrStranded() throws Exception {
    System.out.println("Soak with seed " + SEED);
    Random random = new Random(SEED);
    Map<Faults.Kind, Integer> faults;
    driver.start(random);
    try {
      faults = new Faults(site).inflict(LENGTH, random);
    } finally {
      driver.stop();
    }

    awaitNone(finding -> finding.breach() == Breach.LOST);
    driver.deleteSchedules();
    awaitNone(finding -> finding.breach() == Breach.STRANDED);

    List<Request> requests = driver.requests();
    Evidence evidence = Inspector.inspect(site);
    List<Finding> findings = Checker.check(requests, evidence);
    Map<Work, Map<Promise, Long>> work =
        requests.stream()
            .collect(
                groupingBy(
                    Request::work,
                    TreeMap::new,
                    groupingBy(Request::promise, TreeMap::new, counting())));
    work.forEach((kind, promises) -> System.out.println("Soak work: " + kind + " " + promises));
    System.out.printf(
        "Soak faults: %s%nSoak with seed %d: %d requests, %d rows, %d files, %d findings%n",
        faults,
        SEED,
        requests.size(),
        evidence.rows().size(),
        evidence.files().size(),
        findings.size());

    assertThat(findings).isEmpty();
    assertThat(faults).containsOnlyKeys(Faults.Kind.values());
    assertThat(work)
        .as("each kind of work was accepted")
        .containsOnlyKeys(Work.values())
        .allSatisfy(
            (kind, promises) -> assertThat(promises.keySet()).anyMatch(p -> p != Promise.UNKNOWN));
  }

  @Test
  @Order(2)
  void theCheckerReportsAProgramThatWritesOutsideItsUnitOfWorkAndIsRerun() throws Exception {
    String rows = " FROM soak_row WHERE name = 'careless'";
    Instant due = Instant.now();
    site.servers
        .get(0)
        .as(User.OPERATOR)
        .post("/starts", Map.of("transid", "SOAK-CARELESS", "data", "careless"))
        .expect(201);
    Request request = Request.answered(Work.START, "careless", true, due, "");
    long pid =
        Site.eventually("the first run")
            .until(() -> site.database.number("SELECT max(pid)" + rows), found -> found > 0);
    assertThat(findingsAbout(request)).isEmpty();

    site.servers.stream().filter(server -> server.pid() == pid).forEach(LibertyServer::kill);
    Site.eventually("the rerun").until(() -> site.database.number("SELECT count(*)" + rows) == 2);

    assertThat(findingsAbout(request))
        .containsExactly(new Finding(Breach.TOO_OFTEN, "careless", "happened 2 times"));
  }

  private List<Finding> findingsAbout(Request request) throws IOException, SQLException {
    return Checker.check(List.of(request), Inspector.inspect(site)).stream()
        .filter(finding -> finding.subject().equals(request.name()))
        .toList();
  }

  /** Gives the servers time to finish unaided. The last check reports whatever they have not. */
  private void awaitNone(Predicate<Finding> unfinished) {
    Site.atBest(
        () ->
            Site.eventually("the end of the work")
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(
                    () ->
                        Checker.check(driver.requests(), Inspector.inspect(site)).stream()
                            .noneMatch(unfinished)));
  }
}
