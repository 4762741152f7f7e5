package dev.offshoot.internal.store;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Part of the queue in order of id or, if only finished entries can match, of the history, latest
 * first. No index serves a search for text, so one page of it reads a bounded stretch, and may be
 * short or empty although the list goes on.
 *
 * @param next the finishing time, or 0 in the queue, and the id from which the list goes on
 */
public record EntryPage(List<EntryView> entries, Optional<Position> next) {
  static final int SEARCHED_PER_PAGE = 50_000;

  private static final SqlFile SQL = SqlFile.beside(EntryPage.class, "entries.sql");

  public static EntryPage read(
      Session session, EntryFilter filter, @Nullable Position from, int size) {
    return read(session, filter, from, size, SEARCHED_PER_PAGE);
  }

  static EntryPage read(
      Session session, EntryFilter filter, @Nullable Position from, int size, int searched) {
    boolean queued = filter.reachesQueue();
    if (!queued && !filter.reachesHistory()) {
      return new EntryPage(List.of(), Optional.empty());
    }
    String table = queued ? "entry" : "history";
    Optional<Position> end =
        filter
            .withoutText()
            .flatMap(
                wider ->
                    after(from, wider.bind(session.sql(SQL, table + ".endOfStretch")))
                        .with("skipped", searched - 1)
                        .first(row -> new Position(row.number("finished"), row.number("id"))));
    Query query =
        after(from, filter.bind(session.sql(SQL, table + ".list"))).with("limit", size + 1);
    end.ifPresent(last -> query.with("lastFinished", last.due()).with("lastId", last.id()));
    List<EntryView> found = query.list(queued ? EntryView::readQueued : EntryView::readFinished);
    return found.size() <= size
        ? new EntryPage(found, end)
        : new EntryPage(found.subList(0, size), Optional.of(positionOf(found.get(size - 1))));
  }

  private static Query after(@Nullable Position from, Query query) {
    return from == null
        ? query
        : query
            .with("afterId", from.id())
            .with("beforeFinished", from.due())
            .with("beforeId", from.id());
  }

  private static Position positionOf(EntryView view) {
    Instant finished = view.finished();
    return new Position(finished == null ? 0 : Micros.of(finished), view.entry().id());
  }
}
