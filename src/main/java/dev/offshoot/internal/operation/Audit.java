package dev.offshoot.internal.operation;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.monitor.Census;
import dev.offshoot.internal.store.Database;
import dev.offshoot.internal.store.Session;
import dev.offshoot.internal.store.SqlFile;
import dev.offshoot.internal.store.StoreException;
import dev.offshoot.internal.task.Caller;
import dev.offshoot.internal.task.Role;
import dev.offshoot.internal.text.Quote;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The list of who changed or did what, kept in the database and repeated in the server's log. */
@Shared
public class Audit {
  /** One thing that was done, such as {@code released} and {@code entry 12}. */
  public record Deed(long id, Instant at, String user, String action, String subject) {}

  /**
   * Part of the list.
   *
   * @param next the cursor from which it goes on
   */
  public record Page(List<Deed> deeds, Optional<String> next) {}

  private static final Logger LOG = Logger.getLogger(Audit.class.getName());
  private static final SqlFile SQL = SqlFile.beside(Audit.class, "audit.sql");
  private static final int KEPT = 100_000;

  private final Access access;
  private final Database database;
  private final Census census;

  @Inject
  Audit(Access access, Database database, Census census) {
    this.access = access;
    this.database = database;
    this.census = census;
  }

  /**
   * Records a change that has been made, in the caller's transaction if it has one. Without one the
   * change stands whether or not the database takes the record.
   *
   * @param action a verb in the past tense
   * @param subject the thing in plain words; never a payload or a secret
   */
  public void record(Caller caller, String action, String subject) {
    String what = Quote.line(subject, 900);
    LOG.info(() -> "Audit: " + caller.describe() + " " + action + " " + what);
    census.outdate();
    Session session = null;
    try {
      session = database.current();
      store(session, caller.name(), action, what);
    } catch (StoreException e) {
      if (session != null && session.inTransaction()) {
        throw e;
      }
      LOG.warning("That audit record is in this log only. " + e.getMessage());
    }
  }

  /** As {@link #record}, for what clients also do, far too often to list. */
  void recordIfOperator(Caller caller, String action, String subject) {
    if (Role.OPERATOR.isHeldBy(caller)) {
      record(caller, action, subject);
    }
  }

  /**
   * Lists the latest deeds first.
   *
   * @param text part of the user, action or subject, in any letter case
   */
  public Page list(@Nullable String text, @Nullable String after, int limit) {
    access.require(Role.VIEWER);
    List<Deed> found = find(text, after == null ? null : Cursors.id(after), limit + 1);
    return found.size() <= limit
        ? new Page(found, Optional.empty())
        : new Page(found.subList(0, limit), Optional.of(Long.toString(found.get(limit - 1).id())));
  }

  static void store(Session session, String actor, String action, String what) {
    session
        .sql(SQL, "audit.insert")
        .with("actor", Quote.line(actor, 200))
        .with("action", action)
        .with("subject", what)
        .update();
    session.sql(SQL, "audit.prune").with("kept", KEPT).update();
  }

  private List<Deed> find(@Nullable String text, @Nullable Long beforeId, int limit) {
    return database
        .engine()
        .sql(SQL, "audit.list")
        .with("text", text == null ? null : Quote.line(text, 900).toLowerCase(Locale.ROOT))
        .with("beforeId", beforeId)
        .with("limit", limit)
        .list(
            row ->
                new Deed(
                    row.number("id"),
                    row.instant("created"),
                    row.text("actor"),
                    row.text("verb"),
                    row.text("subject")));
  }
}
