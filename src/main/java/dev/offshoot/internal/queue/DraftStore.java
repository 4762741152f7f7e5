package dev.offshoot.internal.queue;

import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import dev.offshoot.Started;
import dev.offshoot.internal.store.Arrivals;
import dev.offshoot.internal.store.NewEntry;
import java.util.List;

/** Where an issued {@link Draft} goes. */
public interface DraftStore {
  /** As {@link #issueAll}, but throws {@link Arrivals.Collision} if a name is taken. */
  List<Started> store(List<Draft> drafts);

  /** Stores all the drafts or none. */
  default List<Started> issueAll(List<Draft> drafts) {
    try {
      return store(drafts);
    } catch (Arrivals.Collision collision) {
      NewEntry entry = collision.entry();
      throw new OffshootException(
          Condition.IOERR,
          0,
          entry.reqid != null
              ? "REQID "
                  + entry.reqid
                  + " is already pending. Cancel that START, or choose another REQID."
              : "An entry for " + entry.singleton + " already exists.");
    }
  }
}
