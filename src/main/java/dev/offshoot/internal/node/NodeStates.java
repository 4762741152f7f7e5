package dev.offshoot.internal.node;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.store.Database;
import dev.offshoot.internal.store.Query;
import dev.offshoot.internal.store.SqlFile;
import dev.offshoot.internal.store.StoreException;
import dev.offshoot.internal.store.Transactions;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The table of nodes. */
@Shared
public class NodeStates {
  private static final SqlFile SQL = SqlFile.beside(NodeStates.class, "nodes.sql");

  private final Database database;
  private final Transactions transactions;

  @Inject
  NodeStates(Database database, Transactions transactions) {
    this.database = database;
    this.transactions = transactions;
  }

  public NodeState find(String node) {
    return sql("node.find", node).one(NodeState::read);
  }

  /** Runs work in a transaction that holds the lock of this name against all servers. */
  public <T> T locked(String name, Supplier<T> work) {
    return transactions.required(
        () -> {
          if (sql("node.lock", name).update() == 0) {
            create(name);
            sql("node.lock", name).update();
          }
          return work.get();
        });
  }

  void markReached(String node) {
    sql("node.markReached", node).update();
  }

  void markFailed(String node, String error, boolean reported) {
    sql("node.markFailed", node).with("error", error).with("reported", reported).update();
  }

  void setProbe(String node, @Nullable Long entry, Instant firstDue, int failures) {
    sql("node.setProbe", node)
        .with("probe", entry)
        .with("due", firstDue)
        .with("failures", failures)
        .update();
  }

  private void create(String name) {
    try {
      database.engine().sql(SQL, "node.create").with("name", name).update();
    } catch (StoreException refused) {
      if (!refused.isDuplicate()) {
        throw refused;
      }
    }
  }

  private Query sql(String statement, String node) {
    return database.current().sql(SQL, statement).with("name", node);
  }
}
