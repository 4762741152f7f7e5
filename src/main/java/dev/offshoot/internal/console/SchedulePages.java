package dev.offshoot.internal.console;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.operation.ScheduleOperations;
import jakarta.inject.Inject;
import java.util.Map;

/** The recurring schedules. */
@Shared
final class SchedulePages implements Pages {
  private static final int PAGE_SIZE = 50;

  private final ScheduleOperations schedules;

  @Inject
  SchedulePages(ScheduleOperations schedules) {
    this.schedules = schedules;
  }

  @Override
  public void addTo(Routes routes) {
    routes.page(
        "schedules", query -> Map.of("listing", schedules.list(query.text("page"), PAGE_SIZE)));
    routes.action("schedules/run", "name", schedules::runNow, "Schedule %s has started a run.");
    routes.action(
        "schedules/pause",
        "name",
        name -> schedules.setPaused(name, true),
        "Schedule %s is paused.");
    routes.action(
        "schedules/resume",
        "name",
        name -> schedules.setPaused(name, false),
        "Schedule %s is resumed.");
    routes.action("schedules/delete", "name", schedules::delete, "Schedule %s is deleted.");
    routes.concerns(
        () ->
            schedules.list("", 1).refusals().stream()
                .limit(1)
                .map(refusal -> Concern.bad("A schedule is not in force", refusal, "schedules")));
  }
}
