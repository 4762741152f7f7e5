package dev.offshoot.internal.task;

import dev.offshoot.AbendException;
import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import dev.offshoot.internal.channel.ChannelSettings;
import dev.offshoot.internal.channel.Containers;
import dev.offshoot.internal.setting.Settings;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes tasks in, gives them places and threads, and sees each to its end. Thread-safe. */
public final class Dispatcher {
  private static final Duration PURGE_WAIT = Duration.ofSeconds(5);

  final LongSupplier channelLimit = () -> limits().channelSize();

  private record Limits(int queued, int children, long channelSize) {
    static Limits of(Settings settings) {
      return new Limits(
          settings.get(TaskSettings.MAX_QUEUED),
          settings.get(TaskSettings.MAX_CHILDREN),
          settings.get(ChannelSettings.MAX_SIZE));
    }
  }

  private final Programs programs;
  private final Settings settings;
  private final Platform platform;
  private final List<TaskObserver> observers;
  private final Carriers carriers;
  private final Ports ports = new Ports();
  private final List<Runnable> duties = new CopyOnWriteArrayList<>();
  // Starts at random, so that tasks of different servers and restarts do not share ids.
  private final AtomicLong numbers = new AtomicLong(new SecureRandom().nextLong() >>> 2);

  /** Tasks that have a place and have not been seen to their end. */
  private final Set<RunningTask> running = ConcurrentHashMap.newKeySet();

  /** Also the lock that guards it. Nothing that blocks or calls a program runs under that lock. */
  private final Admission admission;

  private volatile Limits limits;
  private volatile boolean stopping;
  private volatile boolean stopped;

  public Dispatcher(
      Programs programs, Settings settings, Platform platform, List<TaskObserver> observers) {
    this.programs = programs;
    this.settings = settings;
    this.platform = platform;
    this.observers = observers;
    this.limits = Limits.of(settings);
    this.carriers = new Carriers(platform, this);
    this.admission = new Admission(settings, ticket -> hand(ticket.task));
    settings.watch(this::configure);
    carriers.start();
  }

  public Programs programs() {
    return programs;
  }

  public Ports ports() {
    return ports;
  }

  public Platform platform() {
    return platform;
  }

  /** Makes an empty channel under the size limit in force. */
  public Containers newChannel(String name) {
    return new Containers(name, limits.channelSize());
  }

  /**
   * Runs a task as soon as it has a place. Whether its caller may run it is for the caller to
   * check.
   *
   * @throws OffshootException NOSTART if the queue is full, RESUNAVAIL if the server is stopping
   */
  public RunningTask submit(TaskRequest request) {
    RunningTask task = accept(request);
    submit(task);
    return task;
  }

  /**
   * As {@link #submit}, for a thread of the shared pool that has nothing else to do. If the pool
   * can spare it, the task runs on it before this returns, in the thread's own request scope.
   */
  public RunningTask runHereOrSubmit(TaskRequest request) {
    RunningTask task = accept(request);
    if (admit(task) && !carriers.tryOnThisThread(() -> execute(task))) {
      carriers.add(task);
    }
    carriers.staff();
    return task;
  }

  /** Returns how many places are free under MAXTASK. */
  public int room() {
    synchronized (admission) {
      return admission.room();
    }
  }

  /** Returns how many places are free in a class, whatever MAXTASK allows. */
  public int roomInClass(String className) {
    synchronized (admission) {
      return admission.roomInClass(className);
    }
  }

  /** Returns the running tasks, oldest first, and then the queued ones in order. */
  public List<RunningTask> tasks() {
    synchronized (admission) {
      return Stream.concat(
              running.stream().sorted(Comparator.comparingLong(task -> task.number)),
              admission.queue().stream().map(ticket -> ticket.task))
          .toList();
    }
  }

  /** Returns how full MAXTASK is, and then each class. */
  public List<LimitUse> use() {
    synchronized (admission) {
      return admission.use();
    }
  }

  /** Runs a short duty five times a second, until the server stops. It must not block. */
  public void keepHouse(Runnable duty) {
    duties.add(duty);
  }

  /** Says whether the server has begun to stop. Children still run then, but no new work does. */
  public boolean isStopping() {
    return stopping || carriers.isPoolRefusing();
  }

  public void beginStopping() {
    stopping = true;
  }

  /**
   * Waits for the tasks to end, purges those that outlast the stop timeout, and ends the threads.
   */
  public void stop() {
    beginStopping();
    awaitIdle(settings.get(TaskSettings.STOP_TIMEOUT));
    stopped = true;
    List<RunningTask> left = new ArrayList<>(tasks());
    Collections.reverse(left);
    left.forEach(
        task ->
            task.purge(
                Abcodes.SERVER_STOPPING, task + " was still unfinished when the server stopped."));
    awaitIdle(PURGE_WAIT);
    carriers.stop();
  }

  Settings settings() {
    return settings;
  }

  int maxChildren() {
    return limits.children();
  }

  boolean hasSpareCore() {
    return carriers.hasSpareCore();
  }

  boolean isQueueFull() {
    return admission.queued() >= limits.queued();
  }

  void checkRoomInQueue() {
    if (isQueueFull()) {
      throw new OffshootException(
          Condition.NOSTART,
          0,
          "The server is overloaded: "
              + limits.queued()
              + " tasks are waiting, the limit that "
              + TaskSettings.MAX_QUEUED
              + " sets. Try again shortly.");
    }
  }

  RunningTask create(TaskRequest request) {
    return new RunningTask(this, numbers.incrementAndGet(), request);
  }

  void submit(RunningTask task) {
    if (admit(task)) {
      carriers.add(task);
    }
    carriers.staff();
  }

  boolean withdraw(RunningTask task) {
    synchronized (admission) {
      return admission.withdraw(task.ticket);
    }
  }

  void lend(Ticket parent, @Nullable Ticket first) {
    parent.waiting = true;
    if (parent.queuedChildCount > 0) {
      synchronized (admission) {
        admission.lend(parent, first);
      }
      carriers.staff();
    }
  }

  /**
   * Runs an admitted task on a thread that has its caller's context.
   *
   * @return false if it may have left work uncommitted outside JTA
   */
  boolean execute(RunningTask task) {
    task.origin().awaitTime();
    task.markStarted(platform.clock().instant());
    tell(task, observer -> observer.started(task));
    Throwable failure = Execution.run(task);
    end(task, failure);
    return failure == null && task.definition().declared().unitOfWork();
  }

  void end(RunningTask task, @Nullable Throwable failure) {
    Containers channel = task.channel().orElse(null);
    Completion completion =
        failure == null ? Completion.normal(channel) : Completion.failed(failure, channel);
    task.fate.settle();
    task.tidy();
    synchronized (admission) {
      admission.release(task.ticket);
    }
    carriers.staff();
    tell(task, observer -> observer.ended(task, completion));
    try {
      task.origin().ended(task, completion);
    } catch (RuntimeException | Error e) {
      TaskLog.trouble(task, e);
    }
    running.remove(task);
    if (failure != null) {
      TaskLog.failed(task, completion);
    }
  }

  /** Called five times a second: enforces time limits, and unblocks the queue. */
  void review() {
    running.forEach(task -> task.unitOfWork.police());
    if (admission.queued() > 0) {
      synchronized (admission) {
        admission.review(running.stream().map(task -> task.ticket).toList());
      }
      carriers.staff();
    }
    duties.forEach(Runnable::run);
  }

  private Limits limits() {
    return limits;
  }

  private RunningTask accept(TaskRequest request) {
    if (request.origin.isSheddable()) {
      checkNotStopped(isStopping());
      checkRoomInQueue();
    }
    return create(request);
  }

  /** Returns true if the task has a place now. Otherwise it is queued, or has abended AKCC. */
  private boolean admit(RunningTask task) {
    checkNotStopped(stopped);
    tell(task, observer -> observer.submitted(task));
    synchronized (admission) {
      if (admission.tryAdmit(task.ticket)) {
        return running.add(task);
      }
      if (admission.enqueue(task.ticket)) {
        return false;
      }
    }
    shed(task);
    return false;
  }

  private void hand(RunningTask task) {
    running.add(task);
    carriers.add(task);
  }

  private void shed(RunningTask task) {
    end(
        task,
        new AbendException(
            Abcodes.CLASS_FULL,
            "The queue of class " + task.ticket.className + " is at its purge threshold."));
  }

  private void configure() {
    limits = Limits.of(settings);
    List<Ticket> purged;
    synchronized (admission) {
      purged = admission.configure();
    }
    carriers.staff();
    purged.forEach(ticket -> shed(ticket.task));
  }

  private void tell(RunningTask task, Consumer<TaskObserver> news) {
    for (TaskObserver observer : observers) {
      try {
        news.accept(observer);
      } catch (RuntimeException | Error e) {
        TaskLog.trouble(task, e);
      }
    }
  }

  private void awaitIdle(Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    while ((!running.isEmpty() || admission.queued() > 0) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  private static void checkNotStopped(boolean stopped) {
    if (stopped) {
      throw new OffshootException(
          Condition.RESUNAVAIL,
          17,
          "The server is stopping and takes no new work. Try another, or again after it restarts.");
    }
  }
}
