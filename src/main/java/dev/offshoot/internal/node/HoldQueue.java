package dev.offshoot.internal.node;

import dev.offshoot.EntryAlert;
import dev.offshoot.Issuer;
import dev.offshoot.When;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.node.NodeState.Probe;
import dev.offshoot.internal.queue.Entries;
import dev.offshoot.internal.queue.Run;
import dev.offshoot.internal.queue.Starts;
import dev.offshoot.internal.setting.Settings;
import dev.offshoot.internal.store.Change;
import dev.offshoot.internal.store.EntryFilter;
import dev.offshoot.internal.store.EntryFilter.Field;
import dev.offshoot.internal.store.Move;
import dev.offshoot.internal.store.State;
import dev.offshoot.internal.store.Status;
import dev.offshoot.internal.text.Quote;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Parks and releases the entries of a node. Each decision and its moves commit together under the
 * node's lock, so no entry is parked just after the release that should have freed it.
 */
@Shared
public class HoldQueue {
  /** The transaction of Processes that only open a session. */
  public static final String HEARTBEAT = "offshoot.heartbeat";

  private final NodeStates states;
  private final Entries entries;
  private final Starts starts;
  private final Settings settings;
  private final Alerts alerts;

  @Inject
  HoldQueue(NodeStates states, Entries entries, Starts starts, Settings settings, Alerts alerts) {
    this.states = states;
    this.entries = entries;
    this.starts = starts;
    this.settings = settings;
    this.alerts = alerts;
  }

  /** A session with the node has opened, in either direction: all that waits for one goes. */
  public int reached(Node node) {
    return states.locked(
        node.name(),
        () -> {
          int released =
              release(node) + entries.change(of(node).in(State.HC), Change.to(Status.WS));
          states.markReached(node.name());
          return released;
        });
  }

  /** Lets the node's waiting entries try again, with their retries anew. */
  public int release(Node node) {
    return states.locked(
        node.name(),
        () -> {
          NodeState state = states.find(node.name());
          if (!state.anyWaiting()) {
            return 0;
          }
          states.setProbe(node.name(), null, state.now(), 0);
          entries.runNow(watchOf(node).in(State.SCHEDULED));
          return state.probe().map(this::hurry).orElse(0)
              + entries.change(of(node).in(State.WC, State.RH), Change.to(Status.WS));
        });
  }

  /** Makes a probe that waits for its next try due, at its first place in the order. */
  int hurry(Probe probe) {
    return entries.change(
        EntryFilter.id(probe.id()).in(State.RETRY_SCHEDULED, State.RETRY_READY),
        Change.to(Status.WS).dueAt(probe.firstDue()));
  }

  /** Parks a run without an attempt, if another entry still probes the node. */
  boolean parkBehindProbe(Node node, Run run) {
    return states.locked(
        node.name(),
        () -> {
          NodeState state = states.find(node.name());
          if (state.probedByAnother(run.entry())) {
            park(node, run, Move.to(Status.RH), Status.RH, state.error().orElse(""));
          }
          return state.probedByAnother(run.entry());
        });
  }

  /** The run could not reach its node: it becomes or stays the probe, or waits behind it. */
  void failed(Node node, Run run, String cause, boolean reported) {
    String reason = Quote.line(cause, 1000);
    Optional<EntryAlert> alert =
        states.locked(
            node.name(),
            () -> {
              NodeState state = states.find(node.name());
              states.markFailed(node.name(), reason, reported);
              watch(node, NodeWatch.pause(node));
              boolean merges = run.entry().transid().equals(HEARTBEAT);
              if (merges) {
                entries.delete(
                    of(node)
                        .where(Field.TRANSID, HEARTBEAT)
                        .in(State.WC, State.RH, State.RETRY_SCHEDULED, State.RETRY_READY),
                    "Merged into heartbeat " + run.entry().id() + ".");
              }
              boolean replacesProbe =
                  merges
                      && state
                          .probe()
                          .filter(probe -> probe.transid().equals(HEARTBEAT) && !probe.running())
                          .isPresent();
              if (state.probedByAnother(run.entry()) && !replacesProbe) {
                park(node, run, Move.to(Status.RH), Status.RH, reason);
                return Optional.empty();
              }
              return retry(node, run, state.probe(), reason)
                  ? Optional.empty()
                  : Optional.of(
                      alerts.unreachable(
                          run.entry(),
                          "Node " + node + " cannot be reached, and its work is held: " + reason));
            });
    alert.ifPresent(alerts::announce);
  }

  /** Makes sure that the node has its {@link NodeWatch} entry. */
  void watch(Node node, Duration after) {
    starts
        .draft(NodeWatch.TRANSID, Issuer.NOBODY)
        .authorised()
        .from(node.name())
        .when(When.after(after))
        .with(
            entry -> {
              entry.name = node.name();
              entry.origin = NodeWatch.TRANSID;
              entry.singleton = NodeWatch.TRANSID + " " + node.name();
            })
        .issueUnlessPresent();
  }

  static EntryFilter watchOf(Node node) {
    return EntryFilter.ALL.where(Field.SINGLETON, NodeWatch.TRANSID + " " + node.name());
  }

  static EntryFilter of(Node node) {
    return EntryFilter.ALL.where(Field.NODE, node.name());
  }

  private boolean retry(Node node, Run run, Optional<Probe> earlier, String reason) {
    int failures = earlier.map(Probe::failures).orElse(0) + 1;
    Instant firstDue = earlier.map(Probe::firstDue).orElse(run.entry().due());
    boolean again = failures <= settings.get(NodeSettings.MAX_RETRIES, node.name());
    states.setProbe(node.name(), again ? run.entry().id() : null, firstDue, failures);
    if (again) {
      park(
          node,
          run,
          Move.to(Status.RE).dueAfter(settings.get(NodeSettings.RETRY_WAIT, node.name())),
          Status.RH,
          reason);
    } else {
      entries.change(of(node).in(State.RH), Change.to(Status.WC).because(reason));
      park(node, run, Move.to(Status.WC).dueAt(firstDue), Status.WC, reason);
    }
    return again;
  }

  /** Moves the run, and with one statement all that would be claimed only to follow it. */
  private void park(Node node, Run run, Move own, Status others, String reason) {
    entries.change(of(node).in(State.READY), Change.to(others).because(reason));
    run.move(own.because(null, reason));
  }
}
