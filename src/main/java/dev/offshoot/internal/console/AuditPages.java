package dev.offshoot.internal.console;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.operation.Audit;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

/** Who changed or did what. */
@Shared
final class AuditPages implements Pages {
  private static final int PAGE_SIZE = 50;

  private final Audit audit;

  @Inject
  AuditPages(Audit audit) {
    this.audit = audit;
  }

  @Override
  public void addTo(Routes routes) {
    routes.page("audit", this::list);
  }

  private Map<String, ?> list(Input query) {
    Long before = query.find("page").isPresent() ? query.number("page") : null;
    List<Audit.Deed> deeds = audit.list(query.orNull("search"), before, PAGE_SIZE + 1);
    return Map.of(
        "deeds",
        deeds.stream().limit(PAGE_SIZE).toList(),
        "next",
        deeds.size() > PAGE_SIZE ? Long.toString(deeds.get(PAGE_SIZE - 1).id()) : "");
  }
}
