package dev.offshoot.internal.task;

import dev.offshoot.AbendException;
import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import org.jspecify.annotations.Nullable;

/** Runs one task on the calling thread, in its request scope and unit of work. */
final class Execution implements Runnable {
  private final RunningTask task;
  private boolean returned;
  private @Nullable Throwable failure;

  private Execution(RunningTask task) {
    this.task = task;
  }

  /** Returns why the task failed, or null if it committed. */
  static @Nullable Throwable run(RunningTask task) {
    Execution execution = new Execution(task);
    try {
      task.dispatcher.platform().requestScope().execute(execution);
    } catch (RuntimeException | Error e) {
      // Once the task has committed or rolled back, trouble with its scope does not change that.
      if (!execution.returned) {
        return e;
      }
      TaskLog.trouble(task, e);
    }
    return execution.failure;
  }

  static AbendException abendFor(Throwable cause) {
    if (cause instanceof AbendException abend) {
      return abend;
    }
    AbendException abend =
        new AbendException(Completion.abcodeOf(cause), Completion.describe(cause));
    abend.initCause(cause);
    return abend;
  }

  @Override
  public void run() {
    LinkLevel outer = CurrentTask.level();
    LinkLevel level = null;
    try {
      task.fate.attach();
      if (task.parent().isPresent()) {
        checkAttach();
      }
      if (task.origin().beforeProgram(task)) {
        level = LinkLevel.first(task);
        CurrentTask.enter(level);
        task.origin().entered(task);
        runProgram(level);
      }
      task.fate.settle();
    } catch (Throwable thrown) {
      task.fate.settle();
      // An interrupt or a wrapping exception must not hide the purge or ABEND that caused it.
      AbendException abend = task.fate.abend();
      failure = abend != null ? abend : thrown;
      task.unitOfWork.discard();
    } finally {
      returned = true;
      try {
        task.origin().afterProgram(task);
      } finally {
        if (level != null) {
          level.close();
        }
        CurrentTask.restore(outer);
      }
    }
  }

  private void runProgram(LinkLevel level) throws Exception {
    Definition definition = task.definition();
    if (definition.declared().unitOfWork()) {
      task.unitOfWork.begin();
      definition.program().run(level);
      task.unitOfWork.commit(true);
    } else {
      definition.program().run(level);
      if (task.unitOfWork.discard()) {
        throw new OffshootException(
            Condition.ROLLEDBACK,
            0,
            task
                + " returned with a transaction of its own still open, which was rolled back. Commit it before returning.");
      }
      task.fate.beginCommit(true);
    }
  }

  private void checkAttach() {
    try {
      task.definition().checkAllowed(task.caller());
    } catch (OffshootException refused) {
      throw new AbendException(Abcodes.NOT_AUTHORISED, refused.getMessage());
    }
  }
}
