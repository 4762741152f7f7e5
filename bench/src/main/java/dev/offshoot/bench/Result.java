package dev.offshoot.bench;

/**
 * One row of {@code results.json}. Ours and theirs are medians, and a spread is the range of the
 * rounds as a share of their median. The target is met when the ratio reaches it.
 */
public record Result(
    String workload,
    String peer,
    double ours,
    double theirs,
    double ratio,
    double target,
    String unit,
    double oursSpread,
    double theirsSpread,
    int rounds,
    boolean quick) {}
