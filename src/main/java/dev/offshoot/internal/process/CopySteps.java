package dev.offshoot.internal.process;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.node.Node;
import dev.offshoot.internal.node.NodeStates;
import dev.offshoot.internal.node.Sessions;
import dev.offshoot.internal.process.language.Step;
import dev.offshoot.internal.process.language.Step.Side;
import dev.offshoot.internal.setting.Settings;
import dev.offshoot.internal.store.Entry;
import dev.offshoot.internal.transfer.Copy;
import dev.offshoot.internal.transfer.CopyJournal;
import dev.offshoot.internal.transfer.CopyProgress;
import dev.offshoot.internal.transfer.FileArea;
import dev.offshoot.internal.transfer.FileTree;
import dev.offshoot.internal.transfer.Pending;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Performs COPY, with the entry's saved state as the copy's journal. */
@Shared
class CopySteps {
  /** No node has this name. */
  private static final String LOCK = "(copy)";

  private final Settings settings;
  private final Sessions sessions;
  private final FileArea area;
  private final NodeStates locks;

  @Inject
  CopySteps(Settings settings, Sessions sessions, FileArea area, NodeStates locks) {
    this.settings = settings;
    this.sessions = sessions;
    this.area = area;
    this.locks = locks;
  }

  void perform(Step.Copy step, StepContext context) throws IOException {
    context.current().begin();
    FileTree local = area.files();
    Copy.Result result =
        step.from() == Side.PNODE && step.to() == Side.PNODE
            ? copy(step, local, local, context)
            : sessions.withFiles(
                Node.named(settings, context.order().node()),
                Optional.ofNullable(context.order().user()),
                remote ->
                    copy(
                        step,
                        step.from() == Side.PNODE ? local : remote,
                        step.to() == Side.PNODE ? local : remote,
                        context));
    CopyProgress done = result.progress();
    StepEnd success =
        StepEnd.success(
            "Copied %d %s, %d bytes."
                .formatted(done.files(), done.files() == 1 ? "file" : "files", done.bytes()));
    context.current().end(result.failure().map(StepEnd::error).orElse(success), done);
  }

  private Copy.Result copy(Step.Copy step, FileTree from, FileTree to, StepContext context)
      throws IOException {
    Entry entry = context.run().entry();
    // The time tells this entry from one with the same id in another database.
    String id = entry.id() + "-" + context.current().index() + "-" + entry.created().toEpochMilli();
    return new Copy(from, to, step.order(), id, new Journal(context, step.to()))
        .run(context.current().progress());
  }

  private final class Journal implements CopyJournal {
    private final StepContext context;
    private final Side target;

    Journal(StepContext context, Side target) {
      this.target = target;
      this.context = context;
    }

    @Override
    public void save(CopyProgress progress, List<String> temporaries) {
      String node = target == Side.SNODE ? context.order().node() : null;
      context
          .current()
          .advance(
              progress,
              temporaries.isEmpty()
                  ? null
                  : new Leftovers(node, context.order().user(), temporaries));
    }

    @Override
    public void checkStop() {
      Stop.check(context.run());
    }

    @Override
    public <T> T alone(Pending<T> work) throws IOException {
      return locks
          .locked(
              LOCK,
              () -> {
                context.run().fence();
                return Pending.now(work);
              })
          .get();
    }
  }
}
