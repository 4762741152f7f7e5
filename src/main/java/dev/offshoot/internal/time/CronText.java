package dev.offshoot.internal.time;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.offshoot.OffshootException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Reads cron text. The library only ever sees UTC: given a zone, it drops a daily 02:30 on the day
 * that the clocks skip it.
 */
final class CronText {
  private static final int LONGEST = 500;
  private static final CronParser FIVE_FIELDS = parser(CronType.UNIX);
  private static final CronParser SIX_FIELDS = parser(CronType.SPRING53);
  private static final Set<String> EVERY_HOUR = Set.of("*", "*/1", "0/1", "0-23");
  private static final Map<String, String> NAMES =
      Map.of(
          "@HOURLY", "0 * * * *",
          "@DAILY", "0 0 * * *",
          "@MIDNIGHT", "0 0 * * *",
          "@WEEKLY", "0 0 * * 0",
          "@MONTHLY", "0 0 1 * *",
          "@YEARLY", "0 0 1 1 *",
          "@ANNUALLY", "0 0 1 1 *");

  private CronText() {}

  static Recurrence parse(String text, ZoneId zone) {
    if (text.length() > LONGEST) {
      throw refused(text, "it is over " + LONGEST + " characters long");
    }
    String typed = text.strip().toUpperCase(Locale.ROOT);
    // The library reads SUN as 7, which would make SUN-THU a backward range.
    String[] fields = NAMES.getOrDefault(typed, typed).replace("SUN-", "0-").split("\\s+", -1);
    if (fields.length != 5 && fields.length != 6) {
      throw refused(text, "it has " + fields.length + " fields");
    }
    ExecutionTime times;
    try {
      CronParser parser = fields.length == 5 ? FIVE_FIELDS : SIX_FIELDS;
      times = ExecutionTime.forCron(parser.parse(String.join(" ", fields)).validate());
    } catch (IllegalArgumentException e) {
      throw refused(text, String.valueOf(e.getMessage()));
    }
    UnaryOperator<LocalDateTime> nextLocal =
        after ->
            times
                .nextExecution(after.truncatedTo(ChronoUnit.SECONDS).atZone(ZoneOffset.UTC))
                .orElseThrow(() -> refused(text, "no date ever matches it"))
                .toLocalDateTime();
    String minute = fields[fields.length - 5];
    String hour = fields[fields.length - 4];
    Recurrence recurrence =
        new ByTheClock(
            nextLocal,
            zone,
            EVERY_HOUR.contains(hour) || minute.contains("*") || minute.contains("/"));
    recurrence.next(Instant.EPOCH);
    return recurrence;
  }

  private static CronParser parser(CronType type) {
    return new CronParser(CronDefinitionBuilder.instanceDefinitionFor(type));
  }

  private static OffshootException refused(String text, String why) {
    return TimeText.refused(
        text,
        "a cron rule (" + why + ")",
        "minute, hour, day, month and weekday, with or without seconds first, as in 30 2 * * MON-FRI");
  }
}
