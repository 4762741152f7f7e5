package dev.offshoot.soak;

import dev.offshoot.harness.LibertyServer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Harms the servers, the database and the partner, each to a seeded rhythm of its own, so that
 * faults also strike during one another. Each fault mends what it broke.
 */
final class Faults {
  enum Kind {
    KILL,
    FREEZE,
    RESTART,
    DATABASE_RESTART,
    DATABASE_CRASH,
    PARTNER_OUTAGE
  }

  private static final List<Kind> OF_SERVERS = List.of(Kind.KILL, Kind.FREEZE, Kind.RESTART);

  private static final List<String> TARGETS =
      List.of("SOAK-START", "SOAK-PARENT", "SOAK-FILE", "offshoot.process");
  private static final String RUNNING =
      """
      SELECT count(*) FROM offshoot_entry entry JOIN offshoot_server server ON server.id = owner
      WHERE transid = '%s' AND server.name LIKE '%s'
      """;

  private final Site site;
  private final Crew crew = new Crew();
  private final Map<Kind, Integer> counts = new ConcurrentSkipListMap<>();

  Faults(Site site) {
    this.site = site;
  }

  /** Goes on for this long, and until each kind has happened. Returns how often each did. */
  Map<Kind, Integer> inflict(Duration length, Random random) throws Exception {
    Instant end = Instant.now().plus(length);
    inRounds(random.nextLong(), 1, 5, OF_SERVERS);
    // A takeover needs the database for a whole lease.
    inRounds(random.nextLong(), 12, 28, List.of(Kind.DATABASE_RESTART, Kind.DATABASE_CRASH));
    inRounds(random.nextLong(), 8, 20, List.of(Kind.PARTNER_OUTAGE));
    boolean going = true;
    while (going && (Instant.now().isBefore(end) || counts.size() < Kind.values().length)) {
      going = crew.pause(Duration.ofMillis(250));
    }
    crew.dismiss();
    return counts;
  }

  /** Each round has each of these kinds once, after a calm of some seconds. */
  private void inRounds(long seed, int leastCalm, int mostCalm, List<Kind> kinds) {
    Random random = new Random(seed);
    List<Kind> round = new ArrayList<>(kinds);
    crew.repeat(
        () -> {
          Collections.shuffle(round, random);
          for (Kind kind : round) {
            if (crew.pause(seconds(random, leastCalm, mostCalm))) {
              LibertyServer server = site.servers.get(random.nextInt(site.servers.size()));
              aim(kind, server, TARGETS.get(random.nextInt(TARGETS.size())));
              inflict(kind, server, seconds(random, 0, 6));
              counts.merge(kind, 1, Integer::sum);
            }
          }
        });
  }

  /** Waits a moment for the fault to have such a task to interrupt. */
  private void aim(Kind kind, LibertyServer server, String transid) {
    String running =
        RUNNING.formatted(
            kind == Kind.PARTNER_OUTAGE ? "offshoot.process" : transid,
            OF_SERVERS.contains(kind) ? server.pid() + "@%" : "%");
    Site.atBest(
        () ->
            Site.eventually("a task to interrupt")
                .atMost(Duration.ofSeconds(2))
                .pollInterval(Duration.ofMillis(30))
                .until(() -> site.database.number(running) > 0));
  }

  private void inflict(Kind kind, LibertyServer server, Duration lasting) throws Exception {
    System.out.println(LocalTime.now(ZoneOffset.UTC) + " " + kind + victim(kind, server));
    switch (kind) {
      case KILL -> replace(server, server::kill);
      case RESTART -> replace(server, server::stop);
      case FREEZE -> outage(() -> freezePastItsLease(server), lasting, server::thaw);
      case DATABASE_RESTART -> outage(site.postgres::stop, lasting, site.postgres::start);
      case DATABASE_CRASH -> outage(site.postgres::crash, lasting, site.postgres::start);
      case PARTNER_OUTAGE -> outage(site.partner::kill, lasting, site.partner::start);
    }
  }

  private static String victim(Kind kind, LibertyServer server) {
    return OF_SERVERS.contains(kind)
        ? " of " + server.dataDirectory().getParent().getFileName()
        : "";
  }

  private void outage(Runnable harm, Duration lasting, Runnable mend) throws InterruptedException {
    harm.run();
    crew.pause(lasting);
    mend.run();
  }

  private void replace(LibertyServer server, Runnable end) {
    end.run();
    site.listed.remove(server);
    site.start(server);
  }

  private void freezePastItsLease(LibertyServer server) {
    Site.eventually("a lease for the server to lose").until(() -> site.isMember(server));
    server.freeze();
    Site.eventually("a takeover from the frozen server").until(() -> !site.isMember(server));
  }

  private static Duration seconds(Random random, int least, int most) {
    return Duration.ofMillis(random.nextInt(least * 1000, most * 1000));
  }
}
