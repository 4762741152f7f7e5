package dev.offshoot;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;

/**
 * The time options that START and DELAY share. The last one given counts; with none, the request is
 * due at once.
 *
 * @param <B> the request being built
 */
public interface Timed<B> {
  /** Sets the time from a value. */
  B when(When when);

  /** See {@link When#after(Duration)}. */
  default B after(Duration interval) {
    return when(When.after(interval));
  }

  /** See {@link When#after(Units)}. */
  default B after(Units units) {
    return when(When.after(units));
  }

  /** See {@link When#intervalHhmmss}. */
  default B intervalHhmmss(int hhmmss) {
    return when(When.intervalHhmmss(hhmmss));
  }

  /** See {@link When#at(Instant)}. */
  default B at(Instant instant) {
    return when(When.at(instant));
  }

  /** See {@link When#at(LocalTime)}. */
  default B at(LocalTime time) {
    return when(When.at(time));
  }

  /** See {@link When#at(Units)}. */
  default B at(Units units) {
    return when(When.at(units));
  }

  /** See {@link When#timeHhmmss}. */
  default B timeHhmmss(int hhmmss) {
    return when(When.timeHhmmss(hhmmss));
  }
}
