package dev.offshoot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offshoot.FormattedTime.StringFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class FormattedTimeTest {
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
  private static final long DECEMBER_1989 = 2_837_962_864_828L;

  private static FormattedTime format(long abstime) {
    return AbsTime.of(abstime, ZoneOffset.UTC, DateForm.MMDDYY).format();
  }

  private static String everyLayout(FormattedTime t) {
    return String.join(
        " ",
        List.of(
            t.yyddd(),
            t.yyyyddd(),
            t.yymmdd(),
            t.yyddmm(),
            t.ddmmyy(),
            t.mmddyy(),
            t.yyyymmdd(),
            t.yyyyddmm(),
            t.ddmmyyyy(),
            t.mmddyyyy(),
            t.date(),
            t.fullDate(),
            t.time()));
  }

  @Test
  void layoutsHaveNoSeparatorsUntilAsked() {
    assertThat(everyLayout(format(DECEMBER_1989)))
        .isEqualTo(
            "89340 1989340 891206 890612 061289 120689 19891206 19890612 06121989 12061989"
                + " 120689 12061989 190104");
  }

  @Test
  void defaultSeparatorsAreSlashAndColon() {
    assertThat(everyLayout(format(DECEMBER_1989).dateSep().timeSep()))
        .isEqualTo(
            "89/340 1989/340 89/12/06 89/06/12 06/12/89 12/06/89 1989/12/06 1989/06/12 06/12/1989"
                + " 12/06/1989 12/06/89 12/06/1989 19:01:04");
  }

  @Test
  void anyCharacterCanSeparate() {
    FormattedTime time = format(DECEMBER_1989).dateSep('-').timeSep('\'');
    assertThat(time.ddmmyy()).isEqualTo("06-12-89");
    assertThat(time.time()).isEqualTo("19'01'04");
  }

  @Test
  void numbersCountAsInCics() {
    FormattedTime t = format(DECEMBER_1989);
    assertThat(
            List.of(
                t.dayCount(),
                t.dayOfWeek(),
                t.dayOfMonth(),
                t.monthOfYear(),
                t.year(),
                t.milliseconds()))
        .containsExactly(32847, 3, 6, 12, 1989, 828);
    assertThat(format(0).dayCount()).isEqualTo(1);
  }

  @Test
  void lastMillisecondOfALeapYearIsNotRoundedUp() {
    FormattedTime t = format(4_070_908_799_999L);
    assertThat(t.yyyyddd() + " " + t.time()).isEqualTo("2028366 235959");
    assertThat(List.of(t.dayCount(), t.dayOfWeek())).containsExactly(47117, 0);
  }

  @Test
  void fullDateFollowsTheDateForm() {
    ZonedDateTime moment = ZonedDateTime.of(2026, 4, 21, 14, 32, 7, 0, PARIS);
    assertThat(new AbsTime(moment, DateForm.DDMMYY).format().fullDateTime())
        .isEqualTo("21/04/2026 14:32:07");
    FormattedTime yearFirst = new AbsTime(moment, DateForm.YYMMDD).format().dateSep('-');
    assertThat(yearFirst.date() + " " + yearFirst.fullDateTime())
        .isEqualTo("26-04-21 2026-04-21 14:32:07");
  }

  @Test
  void dateStringIsInUtcUnlessLocalIsAsked() {
    FormattedTime t =
        new AbsTime(Instant.parse("2003-04-01T10:01:02.498Z").atZone(PARIS), DateForm.DDMMYY)
            .format();
    assertThat(t.dateString()).isEqualTo("Tue, 01 Apr 2003 10:01:02 +0000");
    assertThat(t.dateString(StringFormat.RFC3339)).isEqualTo("2003-04-01T10:01:02+00:00");
    assertThat(t.localDateString(StringFormat.RFC3339)).isEqualTo("2003-04-01T12:01:02+02:00");
    assertThat(t.time()).isEqualTo("120102");
  }

  @Test
  void negativeAbstimeIsRefused() {
    assertThatThrownBy(() -> format(-1))
        .isInstanceOfSatisfying(OffshootException.class, e -> assertThat(e.resp2()).isEqualTo(1));
  }

  @Test
  void abstimeThatTheClocksSkipKeepsItsDigits() {
    long skipped = new AbsTime(ZonedDateTime.parse("2027-03-28T02:30Z"), DateForm.DDMMYY).abstime();
    assertThat(AbsTime.of(skipped, PARIS, DateForm.DDMMYY).format().time()).isEqualTo("023000");
  }

  @Property(seed = "1900", tries = 300)
  void abstimeIsUnixTimePlusOffsetPlusSeventyYears(
      @ForAll @LongRange(max = 4_000_000_000_000L) long unix) {
    ZonedDateTime moment = Instant.ofEpochMilli(unix).plusNanos(999_999).atZone(PARIS);
    long abstime = new AbsTime(moment, DateForm.DDMMYY).abstime();
    assertThat(abstime)
        .isEqualTo(unix + moment.getOffset().getTotalSeconds() * 1000L + 2_208_988_800_000L);
    assertThat(AbsTime.of(abstime, PARIS, DateForm.DDMMYY).abstime()).isEqualTo(abstime);
  }
}
