package dev.offshoot.internal.watcher;

import dev.offshoot.Watch;
import dev.offshoot.internal.transfer.FilePattern;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Which names a watch looks at. */
final class Names {

  private final List<FilePattern> include;
  private final List<FilePattern> skip;
  private final String doneSuffix;
  private final boolean subdirectories;

  Names(Watch.Rules rules) {
    include = patterns(rules.include().stream());
    skip = patterns(Stream.concat(rules.exclude().stream(), rules.temporary().stream()));
    doneSuffix = rules.doneSuffix();
    subdirectories = rules.subdirectories();
  }

  boolean takes(String name) {
    return anyMatches(include, name) && enters(name) && !isDoneFile(name);
  }

  /** Whether a file or a subdirectory of this name would be watched. */
  boolean matters(String name) {
    return subdirectories ? enters(name) : takes(name);
  }

  /** Whether a listing would show a file at this path below the watched directory. */
  boolean lists(String path) {
    List<String> parts = List.of(path.split("/", -1));
    return (subdirectories || parts.size() == 1)
        && parts.stream().allMatch(this::enters)
        && takes(parts.get(parts.size() - 1));
  }

  /** Whether a subdirectory of this name is watched. */
  boolean enters(String name) {
    return !name.startsWith(".") && !anyMatches(skip, name);
  }

  boolean isDoneFile(String name) {
    return !doneSuffix.isEmpty() && name.endsWith(doneSuffix);
  }

  private static List<FilePattern> patterns(Stream<String> texts) {
    return texts.map(text -> FilePattern.glob(text.toLowerCase(Locale.ROOT))).toList();
  }

  private static boolean anyMatches(List<FilePattern> patterns, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (FilePattern pattern : patterns) {
      if (pattern.matches(lower)) {
        return true;
      }
    }
    return false;
  }
}
