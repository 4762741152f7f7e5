package dev.offshoot;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/**
 * FORMATTIME: one method for each of its options. Immutable. Seconds are cut, never rounded. The
 * examples show 6 December 1989, 19:01:04.828, with the default separators.
 *
 * <pre>{@code
 * FormattedTime now = task.askTime().format().dateSep('-').timeSep();
 * String stamp = now.yyyymmdd() + " " + now.time();
 * }</pre>
 */
public final class FormattedTime {
  /** The STRINGFORMAT of a DATESTRING. */
  public enum StringFormat {
    /** As in {@code Wed, 06 Dec 1989 19:01:04 +0000}. */
    RFC1123("EEE, dd MMM uuuu HH:mm:ss xx"),
    /** As in {@code 1989-12-06T19:01:04+00:00}. */
    RFC3339("uuuu-MM-dd'T'HH:mm:ssxxx");

    private final DateTimeFormatter formatter;

    StringFormat(String pattern) {
      formatter = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    }
  }

  private final ZonedDateTime moment;
  private final DateForm dateForm;
  private final String dateSep;
  private final String timeSep;

  FormattedTime(ZonedDateTime moment, DateForm dateForm, String dateSep, String timeSep) {
    this.moment = moment;
    this.dateForm = dateForm;
    this.dateSep = dateSep;
    this.timeSep = timeSep;
  }

  /** DATESEP with no value: a slash. */
  public FormattedTime dateSep() {
    return dateSep('/');
  }

  /** DATESEP. */
  public FormattedTime dateSep(char separator) {
    return new FormattedTime(moment, dateForm, String.valueOf(separator), timeSep);
  }

  /** TIMESEP with no value: a colon. */
  public FormattedTime timeSep() {
    return timeSep(':');
  }

  /** TIMESEP. */
  public FormattedTime timeSep(char separator) {
    return new FormattedTime(moment, dateForm, dateSep, String.valueOf(separator));
  }

  /** YYDDD, such as 89/340. */
  public String yyddd() {
    return render("uu DDD", dateSep);
  }

  /** YYYYDDD, such as 1989/340. */
  public String yyyyddd() {
    return render("uuuu DDD", dateSep);
  }

  /** YYMMDD, such as 89/12/06. */
  public String yymmdd() {
    return render("uu MM dd", dateSep);
  }

  /** YYDDMM, such as 89/06/12. */
  public String yyddmm() {
    return render("uu dd MM", dateSep);
  }

  /** DDMMYY, such as 06/12/89. */
  public String ddmmyy() {
    return render("dd MM uu", dateSep);
  }

  /** MMDDYY, such as 12/06/89. */
  public String mmddyy() {
    return render("MM dd uu", dateSep);
  }

  /** YYYYMMDD, such as 1989/12/06. */
  public String yyyymmdd() {
    return render("uuuu MM dd", dateSep);
  }

  /** YYYYDDMM, such as 1989/06/12. */
  public String yyyyddmm() {
    return render("uuuu dd MM", dateSep);
  }

  /** DDMMYYYY, such as 06/12/1989. */
  public String ddmmyyyy() {
    return render("dd MM uuuu", dateSep);
  }

  /** MMDDYYYY, such as 12/06/1989. */
  public String mmddyyyy() {
    return render("MM dd uuuu", dateSep);
  }

  /** DATEFORM: the order of {@link #date} and {@link #fullDate}. */
  public DateForm dateForm() {
    return dateForm;
  }

  /** DATE, with a year of two digits. */
  public String date() {
    return switch (dateForm) {
      case DDMMYY -> ddmmyy();
      case MMDDYY -> mmddyy();
      case YYMMDD -> yymmdd();
    };
  }

  /** FULLDATE: the date alone, with a year of four digits. */
  public String fullDate() {
    return switch (dateForm) {
      case DDMMYY -> ddmmyyyy();
      case MMDDYY -> mmddyyyy();
      case YYMMDD -> yyyymmdd();
    };
  }

  /** TIME, such as 19:01:04. */
  public String time() {
    return render("HH mm ss", timeSep);
  }

  /** The full date and the time, always with separators: 06/12/1989 19:01:04. */
  public String fullDateTime() {
    return (dateSep.isEmpty() ? dateSep() : this).fullDate()
        + " "
        + (timeSep.isEmpty() ? timeSep() : this).time();
  }

  /** DAYCOUNT, where 1 January 1900 is day 1. */
  public int dayCount() {
    return (int) ChronoUnit.DAYS.between(AbsTime.ORIGIN, moment.toLocalDateTime()) + 1;
  }

  /** DAYOFWEEK, from 0 for Sunday to 6 for Saturday. */
  public int dayOfWeek() {
    return moment.getDayOfWeek().getValue() % 7;
  }

  /** DAYOFMONTH. */
  public int dayOfMonth() {
    return moment.getDayOfMonth();
  }

  /** MONTHOFYEAR, from 1. */
  public int monthOfYear() {
    return moment.getMonthValue();
  }

  /** YEAR, in full. */
  public int year() {
    return moment.getYear();
  }

  /** MILLISECONDS within the second. */
  public int milliseconds() {
    return moment.get(ChronoField.MILLI_OF_SECOND);
  }

  /** DATESTRING with its defaults: RFC 1123, in UTC. */
  public String dateString() {
    return dateString(StringFormat.RFC1123);
  }

  /** DATESTRING in UTC. */
  public String dateString(StringFormat format) {
    return format.formatter.format(moment.withZoneSameInstant(ZoneOffset.UTC));
  }

  /** DATESTRING with STRINGZONE(LOCAL). */
  public String localDateString(StringFormat format) {
    return format.formatter.format(moment);
  }

  @Override
  public String toString() {
    return fullDateTime();
  }

  private String render(String fields, String separator) {
    return DateTimeFormatter.ofPattern(fields, Locale.ROOT).format(moment).replace(" ", separator);
  }
}
