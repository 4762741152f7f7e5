package dev.offshoot.samples;

import dev.offshoot.Channel;
import dev.offshoot.Condition;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;

/**
 * BOOK: compensation that survives a crash. Its child reserves a seat and, in the same commit,
 * STARTs the undo for {@code LIMIT} milliseconds later. The parent works for {@code WORK}
 * milliseconds, then confirms and CANCELs the undo in its own commit. Wherever the server dies, the
 * ledger ends with each reservation either confirmed or released, and never both.
 */
@Transid("BOOK")
public class Compensation implements Program {
  @Inject Ledger ledger;

  @Override
  public void run(Task task) throws SQLException {
    Channel reserved = task.run("RSRV", task.input()).fetch().channel();
    task.delay(Duration.ofMillis(task.input().get("WORK", Long.class)));

    String reservation = reserved.get("RESERVATION", String.class);
    if (task.cancel(reservation) != Condition.NORMAL) {
      task.abend("LATE", "Reservation " + reservation + " has already been released.");
    }
    ledger.add("confirmed " + reservation);
    task.output().put("RESERVATION", reservation);
  }

  /** RSRV: the child, whose update commits whatever becomes of its parent. */
  @Transid("RSRV")
  public static class Reserve implements Program {
    @Inject Ledger ledger;

    @Override
    public void run(Task task) throws SQLException {
      String reservation = "SEAT-" + UUID.randomUUID();
      ledger.add("reserved " + reservation);
      task.start("UNDO")
          .after(Duration.ofMillis(task.input().get("LIMIT", Long.class)))
          .reqid(reservation)
          .from(reservation)
          .issue();
      task.output().put("RESERVATION", reservation);
    }
  }

  /** UNDO: releases a reservation that nobody confirmed. */
  @Transid("UNDO")
  public static class Release implements Program {
    @Inject Ledger ledger;

    @Override
    public void run(Task task) throws SQLException {
      ledger.add("released " + task.retrieve().text());
    }
  }
}
