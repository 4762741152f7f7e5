package dev.offshoot.internal.schedule;

import dev.offshoot.Condition;
import dev.offshoot.Missed;
import dev.offshoot.OffshootException;
import dev.offshoot.internal.setting.Durations;
import dev.offshoot.internal.setting.ValueType;
import dev.offshoot.internal.time.Recurrence;
import dev.offshoot.internal.time.TimeText;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * When a schedule runs. Annotations, settings, REST and the table all give it as the same named
 * texts, which are kept in a standard spelling.
 */
public final class Timing {
  /** The fields that say at which times. */
  static final List<String> RULE = List.of("every", "at", "days", "cron");

  /** All the fields. */
  public static final List<String> FIELDS =
      List.of("every", "at", "days", "cron", "zone", "missed", "overlap");

  static final ValueType<Missed> MISSED = ValueType.oneOf(Missed.class);

  private final Map<String, String> fields = new TreeMap<>();
  private final Recurrence recurrence;
  private final Missed missed;
  private final boolean overlap;

  private Timing(Map<String, String> typed, ZoneId defaultZone) {
    String zoneText = typed.get("zone");
    ZoneId zone = zoneText == null ? defaultZone : TimeText.zone(zoneText);
    recurrence = rule(typed, zone);
    missed = MISSED.parser().apply(typed.getOrDefault("missed", "once").strip());
    overlap = ValueType.BOOLEAN.parser().apply(typed.getOrDefault("overlap", "false").strip());
    fields.put("zone", zone.getId());
    fields.put("missed", missed.name().toLowerCase(Locale.ROOT));
    fields.put("overlap", String.valueOf(overlap));
  }

  /** Reads those of the texts that are {@link #FIELDS}, or raises INVREQ. */
  public static Timing parse(Map<String, String> typed, ZoneId defaultZone) {
    try {
      return new Timing(typed, defaultZone);
    } catch (IllegalArgumentException e) {
      throw new OffshootException(Condition.INVREQ, 0, String.valueOf(e.getMessage()), e);
    }
  }

  static Timing ofStored(String stored) {
    return parse(
        stored
            .lines()
            .map(line -> line.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])),
        ZoneOffset.UTC);
  }

  String stored() {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + field.getValue())
        .collect(Collectors.joining("\n"));
  }

  public Optional<String> field(String name) {
    return Optional.ofNullable(fields.get(name));
  }

  Recurrence recurrence() {
    return recurrence;
  }

  Missed missed() {
    return missed;
  }

  public boolean overlap() {
    return overlap;
  }

  boolean hasSameTicks(Timing other) {
    return RULE.stream().allMatch(name -> field(name).equals(other.field(name)))
        && (fields.containsKey("every") || field("zone").equals(other.field("zone")));
  }

  private Recurrence rule(Map<String, String> typed, ZoneId zone) {
    List<String> given = RULE.stream().filter(typed::containsKey).toList();
    Function<String, String> text = name -> typed.getOrDefault(name, "");
    switch (String.join(" ", given)) {
      case "every" -> {
        Duration interval = Duration.ofMillis(Durations.parse(text.apply("every")).toMillis());
        fields.put("every", Durations.format(interval));
        return Recurrence.every(interval);
      }
      case "cron" -> {
        Recurrence cron = Recurrence.cron(text.apply("cron"), zone);
        fields.put("cron", text.apply("cron").strip().replaceAll("\\s+", " "));
        return cron;
      }
      case "at", "at days" -> {
        LocalTime time = TimeText.timeOfDay(text.apply("at"));
        fields.put("at", time.toString());
        if (!given.contains("days")) {
          return Recurrence.daily(time, zone);
        }
        Set<DayOfWeek> days = TimeText.days(text.apply("days"));
        fields.put(
            "days",
            days.stream().map(day -> day.name().substring(0, 3)).collect(Collectors.joining(",")));
        return Recurrence.weekly(days, time, zone);
      }
      default ->
          throw new IllegalArgumentException(
              "A schedule takes one of every, cron and at, and days only with at. This one has "
                  + (given.isEmpty() ? "none" : String.join(" and ", given))
                  + ".");
    }
  }
}
