package dev.offshoot.internal.transfer;

import static dev.offshoot.internal.transfer.Disposition.MOD;
import static dev.offshoot.internal.transfer.Disposition.NEW;
import static dev.offshoot.internal.transfer.Disposition.RPL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offshoot.harness.OpenSsh;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Every behaviour in both directions, against OpenSSH. */
@ParameterizedClass
@ValueSource(strings = {"send", "receive"})
class CopyTest {
  private static final int LARGE = 6 << 20;
  @TempDir static Path home;
  private static OpenSsh server;
  private static SftpConnector connector;
  private static SftpFiles session;

  @TempDir Path local;
  private final boolean sending;
  private final Journal journal = new Journal();
  private Path source;
  private Path target;
  private String remote;

  CopyTest(String direction) {
    sending = direction.equals("send");
  }

  @BeforeAll
  static void connect() throws IOException {
    connector = new SftpConnector();
    server = new OpenSsh(home).start();
    session = connector.open(Partner.account(server, server.files(), server.fingerprint("host")));
  }

  @AfterAll
  static void disconnect() {
    connector.close();
    if (server != null) {
      server.close();
    }
  }

  @BeforeEach
  void layOut() throws IOException {
    Path there = Files.createTempDirectory(server.files(), "test");
    remote = there.getFileName() + "/";
    source = sending ? local : there;
    target = sending ? there : local;
  }

  @AfterEach
  void noTemporaryFileIsLeft() throws IOException {
    try (Stream<Path> all = Files.walk(target)) {
      assertThat(all).noneMatch(path -> path.toString().endsWith(".part"));
    }
  }

  @Test
  void filesOfAnySizeArriveByteForByte() throws IOException {
    List<Integer> sizes = List.of(0, 1, 32_768, 261_120, 261_121, LARGE + 7);
    for (int size : sizes) {
      Files.write(source.resolve(size + ".dat"), random(size));
    }
    Copy.Result result = copy("*.dat", "new/inbox", NEW);
    assertThat(result.failure()).isEmpty();
    assertThat(result.progress().files()).isEqualTo(sizes.size());
    assertThat(result.progress().bytes()).isEqualTo(result.progress().totalBytes());
    sizes.forEach(
        size ->
            assertThat(target.resolve("new/inbox/" + size + ".dat"))
                .hasBinaryContent(random(size)));
  }

  @Test
  void newRefusesReplaceReplacesAndModAppendsKeepingPermissions() throws IOException {
    Files.writeString(source.resolve("a"), "new");
    Files.setPosixFilePermissions(
        Files.writeString(target.resolve("b"), "older"),
        PosixFilePermissions.fromString("rw-rw----"));
    assertThat(copy("a", "b", NEW).failure().orElseThrow()).contains("exists, and DISP is NEW");
    assertThat(again("a", "b", MOD).failure()).isEmpty();
    assertThat(target.resolve("b")).hasContent("oldernew");
    assertThat(again("a", "b", RPL).failure()).isEmpty();
    assertThat(target.resolve("b")).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target.resolve("b"))))
        .isEqualTo("rw-rw----");
  }

  @Test
  void aMissingSourceOrNoMatchFails() throws IOException {
    Files.writeString(source.resolve(".hidden.txt"), "x");
    assertThat(copy("absent", "b", NEW).failure().orElseThrow()).contains("absent: no such file");
    assertThat(copy("*.txt", "b", NEW).failure().orElseThrow()).contains("*.txt: no file matches");
    assertThat(target).isEmptyDirectory();
  }

  @Test
  void oneFailingFileStopsNoOtherAndAloneIsTriedAgain() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      Files.writeString(source.resolve(name), name);
    }
    Files.writeString(target.resolve("b"), "in the way");
    Copy.Result first = copy("?", "", NEW);
    assertThat(first.failure()).isPresent();
    assertThat(first.progress().files()).isEqualTo(2);

    Files.delete(target.resolve("a"));
    Files.delete(target.resolve("b"));
    journal.saved = first.progress();
    assertThat(copy("?", "", NEW).failure()).isEmpty();
    assertThat(names(target)).containsExactly("b", "c");
  }

  @Test
  void aRestartResumesAtTheCheckpointAndNoPartialFileHasTheFinalName() throws IOException {
    Files.write(source.resolve("big"), random(LARGE));
    crashWhen(progress -> progress.bytesSoFar() > 0, "big", "big", NEW);
    assertThat(target.resolve("big")).doesNotExist();
    long checkpoint = journal.saved.bytesSoFar();

    assertThat(copy("big", "big", NEW).progress().resumedAt())
        .isEqualTo(checkpoint)
        .isLessThan(LARGE);
    assertThat(target.resolve("big")).hasBinaryContent(random(LARGE));
  }

  @Test
  void aSourceThatChangedSinceTheCheckpointGoesAgainEvenWithItsOldSizeAndTime() throws IOException {
    Path big = Files.write(source.resolve("big"), random(LARGE));
    var modified = Files.getLastModifiedTime(big);
    crashWhen(progress -> progress.bytesSoFar() > 0, "big", "big", NEW);
    byte[] other = Arrays.copyOf(random(LARGE + 1), LARGE);
    Files.setLastModifiedTime(Files.write(big, other), modified);

    assertThat(copy("big", "big", NEW).progress().resumedAt()).isZero();
    assertThat(target.resolve("big")).hasBinaryContent(other);
  }

  @Test
  void aSourceThatGrowsUnderwayGoesAgain() throws IOException {
    Path big = Files.write(source.resolve("big"), random(LARGE));
    journal.once(progress -> progress.bytesSoFar() > 0, () -> append(big, "more"));
    assertThat(copy("big", "big", NEW).failure()).isEmpty();
    assertThat(target.resolve("big")).hasSize(LARGE + 4).hasSameBinaryContentAs(big);
  }

  @Test
  void aRestartAfterAnyRecordNeverAppendsTwice() throws IOException {
    Files.write(source.resolve("big"), random(LARGE));
    Files.writeString(target.resolve("log"), "head");
    crashWhen(progress -> progress.bytesSoFar() > 0, "big", "log", MOD);
    crashWhen(progress -> !progress.staged().isEmpty(), "big", "log", MOD);
    assertThat(target.resolve("log")).hasContent("head");
    CopyProgress beforeTheRename = journal.saved;

    assertThat(copy("big", "log", MOD).failure()).isEmpty();
    journal.saved = beforeTheRename;
    assertThat(copy("big", "log", MOD).progress().files()).isEqualTo(1);
    byte[] log = Files.readAllBytes(target.resolve("log"));
    assertThat(Arrays.mismatch(Arrays.copyOfRange(log, 4, log.length), random(LARGE)))
        .isEqualTo(-1);
  }

  @Test
  void aRenameOfTheLostSessionThatLandsDuringTheRestartIsNotRepeated() throws IOException {
    Files.writeString(source.resolve("a"), "once");
    Path log = Files.writeString(target.resolve("log"), "head,");
    crashWhen(progress -> !progress.staged().isEmpty(), "a", "log", MOD);
    Path staged = target.resolve(names(target).get(0));
    journal.beforeTheLock = () -> assertThat(staged.toFile().renameTo(log.toFile())).isTrue();
    assertThat(copy("a", "log", MOD).failure()).isEmpty();
    assertThat(log).hasContent("head,once");
  }

  @Test
  void anAppendByAnotherCopyIsKept() throws IOException {
    Files.writeString(source.resolve("a"), "mine");
    Path log = Files.writeString(target.resolve("log"), "head,");
    journal.once(progress -> !progress.staged().isEmpty(), () -> append(log, "theirs,"));
    assertThat(copy("a", "log", MOD).failure()).isEmpty();
    assertThat(log).hasContent("head,theirs,mine");
  }

  @Test
  void newKeepsATargetThatAppearsUnderway() throws IOException {
    Files.writeString(source.resolve("a"), "mine");
    journal.once(
        progress -> !progress.staged().isEmpty(), () -> append(target.resolve("b"), "theirs"));
    assertThat(copy("a", "b", NEW).failure()).isPresent();
    assertThat(target.resolve("b")).hasContent("theirs");
  }

  @Test
  void manyFilesArriveOnceAndAreArchivedAcrossARestart() throws IOException {
    for (int i = 100; i < 350; i++) {
      Files.writeString(source.resolve(i + ".csv"), "row " + i);
    }
    Files.writeString(
        Files.createDirectory(source.resolve("sent")).resolve("100.csv"), "yesterday");
    CopyOrder order = archiving("*.csv", "", NEW);
    journal.once(progress -> progress.files() > 0 && !progress.staged().isEmpty(), Journal.CRASH);
    assertThatThrownBy(() -> run(order)).hasMessage("crash");

    Copy.Result result = run(order);
    assertThat(result.failure()).isEmpty();
    assertThat(result.progress().files()).isEqualTo(250);
    assertThat(names(target)).hasSize(250);
    assertThat(names(source)).containsExactly("sent");
    assertThat(names(source.resolve("sent"))).hasSize(251);
    assertThat(source.resolve("sent/100.csv")).hasContent("yesterday");
  }

  @Test
  void aStagedFileThatVanishedIsReportedOnceAndNeverSentAgain() throws IOException {
    Files.writeString(source.resolve("a"), "today");
    Files.writeString(target.resolve("a"), "older");
    CopyOrder order = archiving("*", "", RPL);
    Files.delete(stage(order));
    Files.writeString(source.resolve("b"), "next");
    journal.once(progress -> !progress.staged().isEmpty(), Journal.CRASH);
    assertThatThrownBy(() -> run(order)).hasMessage("crash");

    Copy.Result result = run(order);
    assertThat(result.failure().orElseThrow()).startsWith("a may not have arrived");
    assertThat(target.resolve("b")).hasContent("next");
    assertThat(names(source.resolve("sent"))).containsExactly("a", "b");
    journal.saved = result.progress();
    assertThat(run(order).failure()).isEmpty();
    assertThat(target.resolve("a")).hasContent("older");
  }

  @Test
  void aRenameThatLandedBeforeTheCrashIsProvenByTheTargetOrTheArchive() throws IOException {
    Files.writeString(source.resolve("a"), "once");
    CopyOrder order = archiving("a", "a", NEW);
    Files.move(stage(order), target.resolve("a"));
    CopyProgress beforeTheRename = journal.saved;
    assertThat(run(order).failure()).isEmpty();
    assertThat(names(source)).containsExactly("sent");

    Files.delete(target.resolve("a"));
    journal.saved = beforeTheRename;
    assertThat(run(order).failure()).isEmpty();
    assertThat(target).isEmptyDirectory();
  }

  @Test
  void anAppendWhoseStagedFileVanishedGoesAgain() throws IOException {
    Files.writeString(source.resolve("a"), "once");
    Path log = Files.writeString(target.resolve("log"), "head,");
    Files.delete(stage(order("a", "log", MOD, Optional.empty())));
    assertThat(copy("a", "log", MOD).failure()).isEmpty();
    assertThat(log).hasContent("head,once");
  }

  @Test
  void aStagedFileThatLostItsEndGoesAgain() throws IOException {
    Files.writeString(source.resolve("a"), "whole");
    Files.writeString(stage(order("a", "a", NEW, Optional.empty())), "who");
    assertThat(copy("a", "a", NEW).failure()).isEmpty();
    assertThat(target.resolve("a")).hasContent("whole");
  }

  @Test
  void ofTwoCopiesThatArchiveOneSourceOnlyOneDeliversIt() throws IOException {
    Files.writeString(source.resolve("a"), "payment");
    CopyOrder order = archiving("*", "", NEW);
    journal.once(
        progress -> !progress.staged().isEmpty(),
        () ->
            Assertions.assertThatCode(
                    () -> {
                      assertThat(run(order, "8-1", new Journal()).failure()).isEmpty();
                      Files.delete(target.resolve("a"));
                    })
                .doesNotThrowAnyException());
    assertThat(run(order).failure().orElseThrow()).contains("archived by another copy");
    assertThat(target).isEmptyDirectory();
  }

  @Test
  void nothingIsSentWhenItsArchiveCannotBeMade() throws IOException {
    Files.writeString(source.resolve("a"), "payment");
    assertThat(run(order("a", "a", NEW, Optional.of("../sent"))).failure()).isPresent();
    assertThat(target).isEmptyDirectory();
  }

  @Test
  void aTemporaryFileIsRecordedBeforeItIsMadeAndGoesWhenItsSourceDoes() throws IOException {
    Path big = Files.write(source.resolve("big"), random(LARGE));
    crashWhen(progress -> true, "big", "big", NEW);
    assertThat(target).isEmptyDirectory();
    List<String> recorded = journal.temporaries.stream().map(FileTree::nameOf).toList();
    crashWhen(progress -> progress.bytesSoFar() > 0, "big", "big", NEW);
    assertThat(names(target)).isEqualTo(recorded).hasSize(1);

    Files.delete(big);
    assertThat(copy("big", "big", NEW).failure()).isPresent();
    assertThat(target).isEmptyDirectory();
  }

  private void crashWhen(
      Predicate<CopyProgress> moment, String from, String to, Disposition disposition) {
    journal.once(moment, Journal.CRASH);
    assertThatThrownBy(() -> copy(from, to, disposition)).hasMessage("crash");
  }

  private Copy.Result again(String from, String to, Disposition disposition) throws IOException {
    journal.saved = CopyProgress.NONE;
    return copy(from, to, disposition);
  }

  private Copy.Result copy(String from, String to, Disposition disposition) throws IOException {
    return run(order(from, to, disposition, Optional.empty()));
  }

  private CopyOrder order(
      String from, String to, Disposition disposition, Optional<String> archive) {
    return new CopyOrder(
        FilePattern.glob((sending ? "" : remote) + from),
        (sending ? remote : "") + to,
        disposition,
        1 << 20,
        archive);
  }

  private Copy.Result run(CopyOrder order) throws IOException {
    return run(order, "7-1", journal);
  }

  private Copy.Result run(CopyOrder order, String id, Journal own) throws IOException {
    FileTree here = new LocalFiles(new FileRoots(List.of(local)));
    return new Copy(sending ? here : session, sending ? session : here, order, id, own)
        .run(own.saved);
  }

  private CopyOrder archiving(String from, String to, Disposition disposition) {
    return order(from, to, disposition, Optional.of((sending ? "" : remote) + "sent"));
  }

  /** Stops a copy just before its rename, and returns the temporary file. */
  private Path stage(CopyOrder order) throws IOException {
    journal.once(progress -> !progress.staged().isEmpty(), Journal.CRASH);
    assertThatThrownBy(() -> run(order)).hasMessage("crash");
    return target.resolve(names(target).get(0));
  }

  private static List<String> names(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private static void append(Path file, String text) {
    try {
      Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] random(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }

  private static final class Journal implements CopyJournal {
    CopyProgress saved = CopyProgress.NONE;
    List<String> temporaries = List.of();
    private Predicate<CopyProgress> moment = progress -> false;
    private Runnable event;
    Runnable beforeTheLock = () -> {};

    static final Runnable CRASH = () -> Assertions.fail("crash");

    void once(Predicate<CopyProgress> when, Runnable then) {
      moment = when;
      event = then;
    }

    @Override
    public void save(CopyProgress progress, List<String> unfinished) {
      temporaries = unfinished;
      saved = progress;
      if (moment.test(progress)) {
        moment = later -> false;
        event.run();
      }
    }

    @Override
    public void checkStop() {}

    @Override
    public <T> T alone(Pending<T> work) throws IOException {
      beforeTheLock.run();
      return work.get();
    }
  }
}
