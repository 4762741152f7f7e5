package dev.offshoot.internal.operation;

import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import dev.offshoot.Started;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.queue.Cancels;
import dev.offshoot.internal.queue.Draft;
import dev.offshoot.internal.queue.Idempotency;
import dev.offshoot.internal.queue.Starts;
import dev.offshoot.internal.task.Caller;
import dev.offshoot.internal.task.Role;
import dev.offshoot.internal.text.Quote;
import jakarta.inject.Inject;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** START and CANCEL for the signed-in user. */
@Shared
public class StartOperations {
  private final Access access;
  private final Starts starts;
  private final Cancels cancels;
  private final Idempotency idempotency;
  private final Audit audit;

  @Inject
  StartOperations(
      Access access, Starts starts, Cancels cancels, Idempotency idempotency, Audit audit) {
    this.access = access;
    this.starts = starts;
    this.cancels = cancels;
    this.idempotency = idempotency;
    this.audit = audit;
  }

  /** Returns what begins a START of a transaction for the signed-in user. */
  public Function<String, Draft> drafts() {
    Caller caller = access.require(Role.SUBMITTER);
    return transid -> starts.draft(transid, caller);
  }

  public List<Started> issueAll(List<Draft> drafts) {
    return starts.issueAll(drafts);
  }

  /** Does a submitter's work once for each key, as {@link Idempotency#once} says. */
  public String once(@Nullable String key, String request, Supplier<String> work) {
    return key == null
        ? work.get()
        : idempotency.once(access.require(Role.SUBMITTER).name(), key, request, work);
  }

  /** Cancels a START or a DELAY. A submitter can cancel only their own. */
  public void cancel(String reqid) {
    Caller caller = access.require(Role.SUBMITTER);
    boolean any = Role.OPERATOR.isHeldBy(caller);
    if (!cancels.cancel(reqid, issuer -> any || issuer.equals(caller.name()))) {
      throw new OffshootException(
          Condition.NOTFND,
          0,
          "Nothing pending has the REQID " + Quote.of(reqid) + ". It may have started already.");
    }
    audit.recordIfOperator(caller, "cancelled", "REQID " + reqid);
  }
}
