package dev.offshoot.internal.setting;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A tunable: its key, type, default and description. {@code NAME} in a key stands for any name. */
public final class Setting<T> {
  /** Where a value may come from, and who may see it. */
  public enum Access {
    /** Also from the console and REST. */
    EDITABLE,
    /** Only from the server's own configuration. */
    SERVER_ONLY,
    /** Only from the server's own configuration, and never shown. */
    SECRET
  }

  private final String key;
  private final ValueType<T> type;
  private final @Nullable String defaultText;
  private final @Nullable T defaultValue;
  private final String description;
  private final Access access;
  private final Pattern spellings;

  private Setting(
      String key,
      ValueType<T> type,
      @Nullable String defaultText,
      String description,
      Access access) {
    this.key = key;
    this.type = type;
    this.defaultText = defaultText;
    this.defaultValue = defaultText == null ? null : type.parser().apply(defaultText);
    this.description = description;
    this.access = access;
    this.spellings =
        Pattern.compile(
            key.replaceAll("[.-]", "[._-]").replace("NAME", "([\\w$@#.-]{1,64})"),
            Pattern.CASE_INSENSITIVE);
  }

  public static <T> Setting<T> of(
      String key, ValueType<T> type, String defaultText, String description) {
    return new Setting<>(key, type, defaultText, description, Access.EDITABLE);
  }

  /** A setting with no default, which is read with {@link Settings#find}. */
  public static <T> Setting<T> optional(String key, ValueType<T> type, String description) {
    return new Setting<>(key, type, null, description, Access.EDITABLE);
  }

  public Setting<T> serverOnly() {
    return new Setting<>(key, type, defaultText, description, Access.SERVER_ONLY);
  }

  public Setting<T> secret() {
    return new Setting<>(key, type, defaultText, description, Access.SECRET);
  }

  public String key() {
    return key;
  }

  /** Returns the key with each NAME filled in. */
  public String key(List<String> names) {
    Iterator<String> next = names.iterator();
    return Pattern.compile("NAME")
        .matcher(key)
        .replaceAll(found -> Matcher.quoteReplacement(next.next()));
  }

  public ValueType<T> type() {
    return type;
  }

  public Optional<String> defaultText() {
    return Optional.ofNullable(defaultText);
  }

  public String description() {
    return description;
  }

  public Access access() {
    return access;
  }

  @Nullable T defaultValue() {
    return defaultValue;
  }

  /**
   * Returns the names in a key of this setting, spelled as a property or an environment variable.
   */
  Optional<List<String>> namesIn(String typed) {
    Matcher match = spellings.matcher(typed);
    return match.matches()
        ? Optional.of(IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group).toList())
        : Optional.empty();
  }

  @Override
  public String toString() {
    return key;
  }
}
