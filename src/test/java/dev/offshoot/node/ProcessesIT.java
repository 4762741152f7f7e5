package dev.offshoot.node;

import static dev.offshoot.node.Desk.eventually;
import static dev.offshoot.node.Desk.heartbeat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.Answer;
import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.OpenSsh;
import dev.offshoot.harness.Ports;
import dev.offshoot.harness.ServerPlan;
import dev.offshoot.harness.User;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Processes on a real server, with a real OpenSSH server as the partner. */
class ProcessesIT {
  @TempDir static Path home;
  private static OpenSsh partner;
  private static Desk desk;

  @BeforeAll
  static void start() {
    partner = new OpenSsh(home);
    ServerPlan plan =
        LibertyServer.plan()
            .setting("offshoot.command.touch", "/usr/bin/touch,--")
            .setting("offshoot.node.PARTNER.user.keyless.key", home.resolve("absent"))
            .setting("offshoot.command.env", "/usr/bin/env")
            .setting("offshoot.node.TWO.user." + partner.user() + ".key", partner.key());
    for (String node : List.of("ADJ.NODE", "PARTNER", "STRANGE")) {
      partner.settings(node).forEach(plan::setting);
    }
    desk = new Desk(plan.start());
  }

  @BeforeEach
  void partnerIsUp() {
    partner.start();
  }

  @AfterAll
  static void stop() {
    if (desk != null) {
      desk.server().close();
      partner.close();
    }
  }

  @Test
  void aFileForAPartnerThatIsDownRetriesWaitsAndArrivesAfterAHeartbeat() throws IOException {
    byte[] content = new byte[3_000_000];
    new Random(4).nextBytes(content);
    Files.write(desk.file("files/story.bin"), content);
    desk.set("ADJ.NODE", "max-retries", "1", "retry-wait", "1h", "heartbeat", "off");
    partner.kill();

    String id =
        desk.submit(
            "SEND PROCESS SNODE=adj.node\nS1 COPY FROM (FILE=story.bin) TO (FILE=story.bin)");
    desk.awaitState(id, "TI RE");
    desk.api().post("/entries/" + id + "/run-now", "").expect(204);
    desk.awaitState(id, "HO WC");
    partner.start();
    assertThat(desk.state(id)).isEqualTo("HO WC");

    String beat =
        desk.submit(
            "HARTBEAT PROCESS SNODE=ADJ.NODE\u00a0\u00a0\n\nWAKEUP RUN TASK(PGM=IEFBR14) PNODE\n");
    desk.awaitState(id, "DONE NORMAL");
    desk.awaitState(beat, "DONE NORMAL");
    assertThat(partner.files().resolve("story.bin")).hasBinaryContent(content);
    assertThat(desk.process(id).at("/steps/0/code")).isEqualTo("0");
    assertThat(desk.process(id).at("/steps/0/copy/bytes")).isEqualTo("3000000");
  }

  @Test
  void theNightlySampleDeliversTheFileOfItsDateAndStaysForTheNextNight() throws IOException {
    String id = desk.api().post("/processes/kept/nightly", "").expect(201).at("/id");
    assertThat(desk.state(id)).isEqualTo("TI WS");
    assertThat(desk.api().get("/entries/" + id).at("/due")).contains("T23:00");
    LocalDate missed = LocalDate.now(ZoneOffset.UTC).minusDays(3);
    List<String> reports =
        missed
            .datesUntil(missed.plusDays(5))
            .map(day -> "report-" + day.format(DateTimeFormatter.BASIC_ISO_DATE) + ".csv")
            .toList();
    for (String report : reports) {
      Files.writeString(desk.file("files/outbox/" + report), report);
    }

    desk.api().patch("/entries/" + id, Map.of("at", missed + "T23:00:00Z")).expect(204);
    for (String report : reports.subList(0, 3)) {
      eventually().until(() -> Files.exists(desk.file("files/outbox/sent/" + report)));
      assertThat(partner.files().resolve("inbox/" + report)).hasContent(report);
    }
    desk.awaitState(id, "TI WS");
    assertThat(desk.api().get("/entries/" + id).at("/due")).contains("T23:00");
  }

  @Test
  void aScheduleRunsAKeptProcessThatSubmitsAnother() throws IOException {
    Files.writeString(
        desk.file("processes/outer.cdp"),
        "OUTER PROCESS SNODE=PARTNER\r\n SUBMIT PROC=INNER NEWNAME=RENAMED &WHAT='a b'\r\n");
    Files.writeString(
        desk.file("processes/INNER.cdp"),
        "INNER PROCESS SNODE=PARTNER\n RUN JOB SYSOPTS=\"touch &WHAT-&DATE\"");
    desk.api()
        .post(
            "/starts", Map.of("transid", "PROCESS", "data", "OUTER", "at", "2020-02-29T23:00:00Z"))
        .expect(201);
    eventually().until(() -> Files.exists(desk.file("files/a b-20200229")));
    eventually().until(() -> desk.entries("queue=DONE&name=RENAMED").size() == 1);
  }

  @Test
  void anUntestedErrorHoldsAndAReleaseRepeatsOnlyThatStep() throws IOException {
    String id =
        desk.submit(
            "P PROCESS SNODE=PARTNER\nGET COPY FROM (FILE=late/*.txt SNODE) TO (FILE=got)\n RUN TASK (PGM=node-step PARM=(once,4))");
    desk.awaitState(id, "HO HE");
    assertThat(desk.process(id).at("/message")).contains("GET COPY on line 2 ended with code 8");
    eventually().until(() -> desk.seen("alerts PARTNER").contains("HELD"));

    Files.writeString(
        Files.createDirectory(partner.files().resolve("late")).resolve("a.txt"), "here");
    desk.api().post("/entries/" + id + "/release", "").expect(204);
    desk.awaitState(id, "DONE NORMAL");
    assertThat(desk.file("files/got/a.txt")).hasContent("here");
    assertThat(desk.seen("once")).containsExactly("4");
    assertThat(desk.process(id).at("/code")).isEqualTo("4");
  }

  @Test
  void aTestedAbendTakesItsBranchAndACommandGetsNeitherShellNorSecrets() {
    String text =
        "P PROCESS SNODE=PARTNER\nA RUN TASK (PGM=NODE-STEP PARM=(x,abend))\n IF (A EQ 8) THEN RUN TASK SYSOPTS='touch &F' EIF\n RUN TASK (PGM=ENV)";
    String id = desk.api().post("/processes?F=$HOME;x%20y", text).expect(201).at("/id");
    desk.awaitState(id, "DONE NORMAL");
    assertThat(desk.file("files/$HOME;x y")).exists();
    assertThat(desk.process(id).at("/steps/0/message")).contains("Abend STEP");
    assertThat(desk.process(id).at("/steps/2/message"))
        .contains("PATH=")
        .doesNotContain("OFFSHOOT");
  }

  @Test
  void aStepsProgramCanReportTheNodeDown() {
    desk.set("ADJ.NODE", "max-retries", "1", "retry-wait", "50ms", "heartbeat", "off");
    String id =
        desk.submit("P PROCESS SNODE=ADJ.NODE\n RUN TASK (PGM=NODE-STEP PARM=(reports,down))");
    desk.awaitState(id, "HO WC");
    assertThat(desk.seen("reports")).hasSize(2);
    desk.api().delete("/entries/" + id).expect(204);
    assertThat(desk.api().post("/nodes/adj.node/heartbeat", "").at("/state")).isEqualTo("UP");
  }

  @Test
  void holdSuspendReleaseAndFlush() {
    String id =
        desk.submit(
            "P PROCESS SNODE=PARTNER HOLD=YES\n RUN TASK (PGM=NODE-STEP PARM=(stop,0))\n RUN TASK (PGM=NODE-STEP PARM=(stop,wait))");
    assertThat(desk.state(id)).isEqualTo("HO HI");
    desk.api().post("/processes/" + id + "/flush", "").expect(409);
    desk.api().post("/entries/" + id + "/release", "").expect(204);
    eventually().until(() -> desk.seen("stop").size() == 2);
    desk.server().as(User.SUBMITTER).post("/processes/" + id + "/suspend", "").expect(403);
    desk.api().post("/processes/" + id + "/suspend", "").expect(202);
    desk.awaitState(id, "HO HS");

    desk.api().post("/entries/" + id + "/release", "").expect(204);
    eventually().until(() -> desk.seen("stop").equals(List.of("0", "wait", "wait")));
    desk.api().post("/processes/" + id + "/flush", "").expect(202);
    desk.awaitState(id, "DONE DELETED");
  }

  @ParameterizedTest
  @CsvSource({"flush, DONE DELETED", "suspend, HO HS"})
  void aStopIsNotLostWhileTheNodeIsSilent(String stop, String state) throws IOException {
    String id;
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      desk.set(
          stop,
          "url",
          "http://127.0.0.1:" + silent.getLocalPort(),
          "timeout",
          "5m",
          "heartbeat",
          "off");
      id = desk.submit("P PROCESS SNODE=" + stop + "\n RUN TASK (PGM=ECHO)");
      desk.awaitState(id, "EX EX");
      desk.api().post("/processes/" + id + "/" + stop, "").expect(202);
    }
    desk.awaitState(id, state);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PNODE", "SNODE"})
  void deletingOrFlushingAnUnfinishedCopyRemovesItsHiddenFile(String side) throws IOException {
    Path target =
        Files.createDirectories(
            side.equals("SNODE") ? partner.files().resolve("cut") : desk.file("files/cut"));
    try (RandomAccessFile endless =
        new RandomAccessFile(desk.file("files/endless").toFile(), "rw")) {
      endless.setLength(4L << 30);
    }
    for (boolean running : List.of(false, true)) {
      String id =
          desk.submit(
              "P PROCESS SNODE=PARTNER\n COPY FROM (FILE=endless PNODE) TO (FILE=cut/ "
                  + side
                  + ") CKPT=1");
      eventually().until(() -> target.toFile().list().length == 1);
      desk.api().post("/processes/" + id + (running ? "/flush" : "/suspend"), "").expect(202);
      if (!running) {
        desk.awaitState(id, "HO HS");
        assertThat(target).isNotEmptyDirectory();
        desk.api().delete("/entries/" + id).expect(204);
      }
      desk.awaitState(id, "DONE DELETED");
      eventually().untilAsserted(() -> assertThat(target).isEmptyDirectory());
    }
  }

  @ParameterizedTest
  @CsvSource({"PNODE, SNODE", "SNODE, PNODE"})
  void aFileThatIsDeliveredButNotYetArchivedIsSentByNoOtherProcess(String from, String to)
      throws IOException {
    Path source =
        Files.createDirectories(filesOf(from).resolve("pay-" + from + "/sent")).getParent();
    // The name is taken in the archive, and too long for a suffix.
    String name = "p".repeat(250);
    Files.writeString(source.resolve(name), "payment");
    Path obstacle = Files.writeString(source.resolve("sent").resolve(name), "earlier");
    String text =
        "P PROCESS SNODE=PARTNER\n COPY FROM (FILE=pay-%1$s/* %1$s ARCHIVE=pay-%1$s/sent) TO (FILE=%3$s/ %2$s)";

    String first = desk.submit(text.formatted(from, to, "first"));
    desk.awaitState(first, "HO HE");
    assertThat(filesOf(to).resolve("first").resolve(name)).hasContent("payment");
    String second = desk.submit(text.formatted(from, to, "second"));
    desk.awaitState(second, "HO HE");
    assertThat(filesOf(to).resolve("second")).isEmptyDirectory();
    assertThat(desk.process(second).at("/message")).contains("Process " + first + " may have");

    Files.delete(obstacle);
    desk.api().post("/entries/" + first + "/release", "").expect(204);
    desk.awaitState(first, "DONE NORMAL");
    assertThat(obstacle).hasContent("payment");
  }

  @Test
  void aFurtherUserWhoCannotSignInHoldsOnlyTheirOwnProcess() {
    String id =
        desk.submit("P PROCESS SNODE=PARTNER SNODEID=keyless\n COPY FROM (FILE=a) TO (FILE=a)");
    desk.awaitState(id, "HO HE");
    assertThat(desk.process(id).at("/message")).contains("private key");
    assertThat(desk.node("PARTNER").at("/state")).isEqualTo("UP");
  }

  @Test
  void aScheduleCannotMultiplyARetainedProcess() {
    desk.api()
        .post(
            "/schedules",
            Map.of("name", "twice", "transid", "PROCESS", "every", "24h", "data", "NIGHTLY"))
        .expect(201);
    String run = desk.api().post("/schedules/twice/run", "").expect(201).at("/id");
    desk.awaitState(run, "HO HE");
    assertThat(desk.api().get("/entries/" + run).body()).contains("has RETAIN");
    desk.api().delete("/schedules/twice").expect(204);
  }

  @Test
  void aScheduledProcessKeepsItsDateWhenItsEntryIsRetimed() throws IOException {
    Files.writeString(
        desk.file("processes/DATED.cdp"),
        "DATED PROCESS SNODE=PARTNER\n RUN TASK (PGM=NODE-STEP PARM=(on&DATE,0))");
    desk.set("LATE", "url", "http://127.0.0.1:" + Ports.free(), "max-retries", "0");
    desk.api()
        .post(
            "/schedules",
            Map.of(
                "name", "dated", "transid", "PROCESS", "every", "24h", "data", "DATED", "node",
                "LATE"))
        .expect(201);
    String run = desk.api().post("/schedules/dated/run", "").expect(201).at("/id");
    desk.awaitState(run, "HO WC");
    desk.api().patch("/entries/" + run, Map.of("at", "2020-02-29T12:00:00Z")).expect(204);
    try (Service late = new Service()) {
      late.bringUp("late");
      desk.set("LATE", "url", late.url("late"));
      eventually().until(() -> !desk.entries("queue=DONE&name=DATED").isEmpty());
    }
    assertThat(desk.seen("on20200229")).isEmpty();
    desk.api().delete("/schedules/dated").expect(204);
  }

  @Test
  void anOperatorSendsWaitingWorkToAnotherNodeInAnotherClass() throws IOException {
    desk.set(
        "OLD", "url", "sftp://u@127.0.0.1:" + Ports.free(), "retry-wait", "1h", "heartbeat", "off");
    desk.set("WEB", "url", "http://127.0.0.1:" + Ports.free());
    desk.set("NARROW", "url", "sftp://u@127.0.0.1:" + Ports.free(), "sessions", "2");
    Files.writeString(desk.file("files/moved.txt"), "moved");
    String id = desk.submit("P PROCESS SNODE=OLD\n COPY FROM (FILE=moved.txt) TO (FILE=moved.txt)");
    String path = "/processes/" + id;
    desk.awaitState(id, "TI RE");
    desk.server().as(User.SUBMITTER).patch(path, Map.of("class", 2)).expect(403);
    assertThat(desk.api().patch(path, Map.of("class", 9)).expect(422).body())
        .contains("8 sessions");
    assertThat(desk.api().patch(path, Map.of("node", "WEB")).expect(422).body())
        .contains("needs an SFTP node");
    desk.api().patch(path, Map.of("class", 8)).expect(204);
    assertThat(desk.api().patch(path, Map.of("node", "NARROW")).expect(422).body())
        .contains("2 sessions");

    desk.api().patch(path, Map.of("node", "partner")).expect(204);
    desk.awaitState(id, "DONE NORMAL");
    assertThat(partner.files().resolve("moved.txt")).hasContent("moved");
    assertThat(desk.process(id).at("/node")).isEqualTo("PARTNER");
    desk.api().patch(path, Map.of("class", 1)).expect(409);

    String begun =
        desk.submit("P PROCESS SNODE=PARTNER\n COPY FROM (FILE=moved.txt) TO (FILE=moved.txt)");
    desk.awaitState(begun, "HO HE");
    assertThat(desk.api().patch("/processes/" + begun, Map.of("node", "OLD")).expect(409).body())
        .contains("has begun");
  }

  @Test
  void aHighClassLeavesSessionsToLowerOnes() {
    List<String> high =
        Stream.generate(
                () ->
                    desk.submit(
                        "P PROCESS SNODE=PARTNER CLASS=7\n RUN TASK (PGM=NODE-STEP PARM=(high,wait))"))
            .limit(10)
            .toList();
    eventually().until(() -> desk.seen("high").size() == 2);
    desk.awaitState(desk.submit(heartbeat("PARTNER", "")), "DONE NORMAL");
    desk.note("high", "go");
    high.forEach(id -> desk.awaitState(id, "DONE NORMAL"));
    assertThat(desk.seen("together high")).containsOnly("1", "2");
  }

  @Test
  void aWaitingOccurrenceNeverSuppressesTheNext() {
    desk.set("GONE", "url", "http://127.0.0.1:" + Ports.free(), "max-retries", "0");
    String retained = desk.submit("TWICE PROCESS SNODE=GONE RETAIN=YES\n RUN TASK (PGM=ECHO)");
    desk.awaitState(retained, "HO HR");
    desk.api().post("/entries/" + retained + "/release", "").expect(204);
    eventually().until(() -> desk.entries("name=TWICE&queue=HO&status=WC").size() == 2);
  }

  @Test
  void snodeidPicksAConfiguredUserAndItsPasswordIsKeptNowhere() throws IOException {
    Map<String, String> settings = partner.settings("TWO");
    desk.set(
        "TWO",
        "url",
        settings.get("offshoot.node.TWO.url").replace(partner.user() + "@", ""),
        "host-key",
        partner.fingerprint("host"));
    Files.writeString(desk.file("files/two.txt"), "two");
    String text =
        "P PROCESS SNODE=TWO SNODEID=(&U,&PW,hunter2)\n COPY FROM (FILE=two.txt) TO (FILE=two.txt)";
    assertThat(desk.api().post("/processes?U=nobody&PW=hunter2", text).expect(422).body())
        .contains("names no user")
        .doesNotContain("hunter2");
    desk.awaitState(
        desk.api().post("/processes?PW=hunter2&U=" + partner.user(), text).expect(201).at("/id"),
        "DONE NORMAL");

    String stored;
    try (Stream<Path> logs = Files.list(desk.file("database"))) {
      stored =
          Files.readString(
              logs.filter(file -> file.toString().endsWith(".log")).findFirst().orElseThrow(),
              StandardCharsets.ISO_8859_1);
    }
    assertThat(stored)
        .containsIgnoringCase(hex("FILE=two.txt"))
        .doesNotContainIgnoringCase(hex("hunter2"))
        .doesNotContain("hunter2");
    assertThat(desk.server().log()).doesNotContain("hunter2");
  }

  @Test
  void aChangedHostKeyHoldsTheWorkUntilItIsTrusted() {
    desk.set("STRANGE", "host-key", partner.fingerprint("user"), "max-retries", "0");
    String id = desk.submit(heartbeat("STRANGE", ""));
    desk.awaitState(id, "HO WC");
    assertThat(desk.process(id).at("/message"))
        .endsWith("offshoot.node.STRANGE.host-key=" + partner.fingerprint("host"));
    desk.set("STRANGE", "host-key", partner.fingerprint("host"));
    desk.awaitState(id, "DONE NORMAL");
  }

  @Test
  void aCopyCannotLeaveTheFileRoots() throws IOException {
    Files.createSymbolicLink(
        desk.file("files/door"), Files.writeString(desk.file("private.txt"), "private"));
    String id = desk.submit("P PROCESS SNODE=PARTNER\n COPY FROM (FILE=door) TO (FILE=leak)");
    desk.awaitState(id, "HO HE");
    assertThat(desk.process(id).at("/message")).contains("outside the file roots");
  }

  @Test
  void aCheckLooksNothingUpAndASubmitRefusesWhatIsMissingAtItsPlace() {
    String text = "P PROCESS SNODE=PARTNR\nS RUN TASK SYSOPTS='gzip a'";
    assertThat(desk.api().post("/processes/check", text).expect(200).at("/steps/0/details/program"))
        .isEqualTo("gzip");
    Answer node = desk.api().post("/processes", text).expect(422);
    assertThat(List.of(node.at("/line"), node.at("/column"), node.at("/condition")))
        .containsExactly("1", "17", "SYSIDERR");
    assertThat(node.at("/detail")).contains("Did you mean PARTNER?");
    assertThat(
            desk.api()
                .post("/processes", text.replace("PARTNR", "PARTNER"))
                .expect(422)
                .at("/detail"))
        .contains("Line 2", "'gzip'");
    assertThat(
            desk.api()
                .post("/processes/check", new byte[] {'P', '\n', ' ', (byte) 0xA0})
                .expect(422)
                .at("/detail"))
        .contains("Line 2, column 2", "UTF-8");
    assertThat(
            desk.api()
                .post("/processes", "P PROCESS SNODE=PARTNER" + "\n EXIT".repeat(1001))
                .expect(422)
                .at("/line"))
        .isEqualTo("1002");
    desk.api().post("/processes/kept/absent", "").expect(404);
  }

  @Test
  void aSubmitterSeesOnlyTheirOwnAndARepeatedKeySubmitsOnce() {
    var submitter = desk.server().as(User.SUBMITTER).header("Idempotency-Key", "once");
    String id = submitter.post("/processes", heartbeat("PARTNER", "")).expect(201).at("/id");
    assertThat(submitter.post("/processes", heartbeat("PARTNER", "")).at("/id")).isEqualTo(id);
    desk.awaitState(id, "DONE NORMAL");
    submitter.get("/processes/" + id).expect(200);
    desk.server().as(User.OTHER_SUBMITTER).get("/processes/" + id).expect(404);
    desk.server().as(User.VIEWER).post("/processes", heartbeat("PARTNER", "")).expect(403);
  }

  private static Path filesOf(String side) {
    return side.equals("SNODE") ? partner.files() : desk.file("files");
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
  }
}
