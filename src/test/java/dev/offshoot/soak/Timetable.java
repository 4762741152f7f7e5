package dev.offshoot.soak;

import dev.offshoot.harness.Http;
import dev.offshoot.soak.Request.Promise;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A schedule that makes up every missed run, so that the driver knows each tick that it is owed.
 */
record Timetable(String name, Instant first, Duration every, boolean overlap) {
  static Timetable add(Http api, String name, Duration every, boolean overlap) {
    Map<String, ?> schedule =
        Map.of(
            "name",
            name,
            "transid",
            "SOAK-TICK",
            "data",
            name,
            "every",
            every.toString(),
            "missed",
            "all",
            "overlap",
            overlap);
    Instant next = Instant.parse(api.post("/schedules", schedule).expect(201).at("/nextRuns/0"));
    return new Timetable(name, next, every, overlap);
  }

  /**
   * The ticks up to one time, which must run, and those that may, until the schedule is deleted.
   * Runs that must not overlap are checked as a lane.
   */
  Stream<Request> ticks(Instant owedUntil, Instant allowedUntil) {
    return Stream.iterate(first, tick -> tick.isBefore(allowedUntil), tick -> tick.plus(every))
        .map(
            tick ->
                new Request(
                    Work.TICK,
                    name + "@" + tick,
                    tick.isBefore(owedUntil) ? Promise.ACKNOWLEDGED : Promise.UNKNOWN,
                    tick,
                    tick,
                    overlap ? "" : name));
  }

  void delete(Http api) {
    api.delete("/schedules/" + name).expect(204);
  }
}
