package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Stopwatch;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.bench.queue.Side;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * The one-INSERT drain, backlog after backlog for ten minutes, as history and dead rows pile up.
 */
public class DrainSteady implements Workload {
  private static final int ROUNDS = 9;

  @Override
  public void run(Bench bench) throws Exception {
    Side.prepare(bench);
    Callable<Double> drain = Drain.drain(bench, Side.OFFSHOOT, true);
    bench.warm(10, drain);
    int seconds = bench.size(600, 60);
    List<Double> rates = new ArrayList<>();
    Stopwatch.rate(seconds * 1000, () -> rates.add(drain.call()));
    Iterator<Double> first = rates.iterator();
    Iterator<Double> last = rates.listIterator(rates.size() - ROUNDS);
    bench
        .compare("Drain after " + seconds + " s of steady load", Unit.PER_SECOND, last::next)
        .against("its first rounds", 0.9, first::next)
        .warmUps(0)
        .rounds(ROUNDS)
        .run();
  }
}
