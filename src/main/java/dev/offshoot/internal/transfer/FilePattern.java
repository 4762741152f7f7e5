package dev.offshoot.internal.transfer;

import java.util.stream.IntStream;

/**
 * A path whose last part may hold the wildcards * and ?.
 *
 * @param escaped the path, with a backslash before each character that stands for itself
 */
public record FilePattern(String escaped) {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  /** A pattern in which * and ? are wildcards. */
  public static FilePattern glob(String text) {
    return new FilePattern(text.replace("\\", "\\\\"));
  }

  /** A pattern that matches this text alone. */
  public static FilePattern literal(String text) {
    return new FilePattern(glob(text).escaped.replace("*", "\\*").replace("?", "\\?"));
  }

  public String path() {
    return escaped.replaceAll("(?s)\\\\(.)", "$1");
  }

  public boolean hasWildcards() {
    for (int symbol : symbols(escaped)) {
      if (symbol < 0) {
        return true;
      }
    }
    return false;
  }

  /** All before the file name, with its closing slash. */
  public FilePattern directory() {
    return new FilePattern(escaped.substring(0, escaped.lastIndexOf('/') + 1));
  }

  /** Whether the last part matches. As in a shell, a wildcard does not match a leading dot. */
  public boolean matches(String name) {
    int[] pattern = symbols(escaped.substring(escaped.lastIndexOf('/') + 1));
    if (name.startsWith(".") && (pattern.length == 0 || pattern[0] != '.')) {
      return false;
    }
    int[] text = name.codePoints().toArray();
    int p = 0;
    int lastRun = -1;
    int runEnd = 0;
    for (int t = 0; t < text.length; ) {
      if (p < pattern.length && (pattern[p] == text[t] || pattern[p] == ANY_ONE)) {
        p++;
        t++;
      } else if (p < pattern.length && pattern[p] == ANY_RUN) {
        lastRun = p++;
        runEnd = t;
      } else if (lastRun >= 0) {
        p = lastRun + 1;
        t = ++runEnd;
      } else {
        return false;
      }
    }
    while (p < pattern.length && pattern[p] == ANY_RUN) {
      p++;
    }
    return p == pattern.length;
  }

  private static int[] symbols(String escaped) {
    var symbols = IntStream.builder();
    for (var each = escaped.codePoints().iterator(); each.hasNext(); ) {
      int c = each.nextInt();
      symbols.add(c == '\\' ? each.nextInt() : c == '*' ? ANY_RUN : c == '?' ? ANY_ONE : c);
    }
    return symbols.build().toArray();
  }
}
