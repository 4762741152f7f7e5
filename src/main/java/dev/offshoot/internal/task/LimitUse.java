package dev.offshoot.internal.task;

/**
 * How full a limit is.
 *
 * @param className empty for MAXTASK
 */
public record LimitUse(String className, java.util.OptionalInt max, int used, int queued) {
  static LimitUse of(String className, Limit limit, int queued) {
    return new LimitUse(
        className,
        limit.max == Limit.NONE
            ? java.util.OptionalInt.empty()
            : java.util.OptionalInt.of(limit.max),
        limit.used,
        queued);
  }
}
