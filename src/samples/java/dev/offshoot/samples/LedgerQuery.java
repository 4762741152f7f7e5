package dev.offshoot.samples;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import jakarta.inject.Inject;
import java.sql.SQLException;

/** Returns the COUNT of the ledger's rows, and how many of them are DISTINCT. */
@Transid("LEDQ")
public class LedgerQuery implements Program {
  private final Ledger ledger;

  @Inject
  LedgerQuery(Ledger ledger) {
    this.ledger = ledger;
  }

  @Override
  public void run(Task task) throws SQLException {
    Ledger.Totals totals = ledger.totals();
    task.output().put("COUNT", totals.count()).put("DISTINCT", totals.distinct());
  }
}
