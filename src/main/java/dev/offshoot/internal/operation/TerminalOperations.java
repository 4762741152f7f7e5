package dev.offshoot.internal.operation;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.queue.Draft;
import dev.offshoot.internal.task.Caller;
import dev.offshoot.internal.task.Role;
import dev.offshoot.internal.terminal.Message;
import dev.offshoot.internal.terminal.Terminals;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Reads what tasks send to a terminal. */
@Shared
public class TerminalOperations {
  private final Access access;
  private final Terminals terminals;

  @Inject
  TerminalOperations(Access access, Terminals terminals) {
    this.access = access;
    this.terminals = terminals;
  }

  /** A submitter gets only the messages of their own entries. A viewer sees no data. */
  public CompletionStage<List<Message>> receive(String termid, long after, Duration wait) {
    Caller caller = access.require(Role.SUBMITTER);
    return terminals.receive(
        Draft.checkName("Terminal", termid),
        after,
        Role.OPERATOR.isHeldBy(caller) ? null : caller.name(),
        wait);
  }
}
