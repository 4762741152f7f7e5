package dev.offshoot.internal.transfer;

import java.util.List;

/**
 * How far a copy has come: all that a restart needs. Sources are taken in the order of their names.
 *
 * @param after every source up to this name has been copied, or is in {@code again}
 * @param again sources that have failed or are underway, which a restart tries again
 * @param doubtful files that count as arrived without proof, until that has been reported
 * @param staged whole files under their temporary names, some perhaps already renamed
 * @param partial at most one file that has been written up to its checkpoint
 * @param files how many files have arrived
 * @param bytes their size
 * @param totalBytes the size of all sources, as last seen
 * @param resumedAt the offset at which a file was last resumed, or 0
 * @param attempt which set of temporary names is in use
 */
public record CopyProgress(
    String after,
    List<String> again,
    List<String> doubtful,
    List<Written> staged,
    List<Written> partial,
    int files,
    long bytes,
    int totalFiles,
    long totalBytes,
    long resumedAt,
    int attempt) {
  public static final CopyProgress NONE =
      new CopyProgress("", List.of(), List.of(), List.of(), List.of(), 0, 0, 0, 0, 0, 0);

  /**
   * A temporary file.
   *
   * @param name the name of its source
   * @param sourceVersion the version of the source that it was made from
   * @param targetVersion the version of the target that it starts with, under MOD; else empty
   * @param length how much of it is safely written
   * @param sourceBytes how much of that is the source's
   */
  public record Written(
      String name, String sourceVersion, String targetVersion, long length, long sourceBytes) {}

  /** The bytes that have safely arrived. */
  public long bytesSoFar() {
    return bytes
        + (staged.isEmpty() ? partial : staged).stream().mapToLong(Written::sourceBytes).sum();
  }

  CopyProgress with(List<Written> nowStaged, List<Written> nowPartial) {
    return new CopyProgress(
        after,
        again,
        doubtful,
        nowStaged,
        nowPartial,
        files,
        bytes,
        totalFiles,
        totalBytes,
        resumedAt,
        attempt);
  }

  CopyProgress past(String name, List<String> failed) {
    String last = name.compareTo(after) > 0 ? name : after;
    return new CopyProgress(
        last,
        List.copyOf(failed),
        doubtful,
        staged,
        partial,
        files,
        bytes,
        totalFiles,
        totalBytes,
        resumedAt,
        attempt);
  }

  CopyProgress arrived(List<Written> published) {
    long size = published.stream().mapToLong(Written::sourceBytes).sum();
    return new CopyProgress(
        after,
        again,
        doubtful,
        List.of(),
        partial,
        files + published.size(),
        bytes + size,
        totalFiles,
        totalBytes,
        resumedAt,
        attempt);
  }

  CopyProgress expecting(List<FileInfo> left) {
    long size = left.stream().mapToLong(FileInfo::size).sum();
    return new CopyProgress(
        after,
        again,
        doubtful,
        staged,
        partial,
        files,
        bytes,
        files + left.size(),
        bytes + size,
        resumedAt,
        attempt);
  }

  CopyProgress doubting(List<String> names) {
    return new CopyProgress(
        after,
        again,
        names,
        staged,
        partial,
        files,
        bytes,
        totalFiles,
        totalBytes,
        resumedAt,
        attempt);
  }

  CopyProgress resumed(long offset) {
    return new CopyProgress(
        after,
        again,
        doubtful,
        staged,
        partial,
        files,
        bytes,
        totalFiles,
        totalBytes,
        offset,
        attempt);
  }

  CopyProgress nextAttempt() {
    return new CopyProgress(
        after,
        again,
        doubtful,
        staged,
        partial,
        files,
        bytes,
        totalFiles,
        totalBytes,
        resumedAt,
        attempt + 1);
  }
}
