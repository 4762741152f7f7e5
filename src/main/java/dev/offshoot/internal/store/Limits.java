package dev.offshoot.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What bounds the running entries of a feed across the whole cluster.
 *
 * @param sessions the most that may run for the feed's node
 */
public record Limits(@Nullable ClassLimit classLimit, @Nullable Integer sessions) {
  public static final Limits NONE = new Limits(null, null);

  /** At most {@code most} entries of the transactions {@code members} run at once. */
  public record ClassLimit(String name, List<String> members, int most) {}

  public boolean any() {
    return classLimit != null || sessions != null;
  }

  Query bind(Query query) {
    query.with("sessions", sessions);
    return classLimit == null
        ? query
        : query
            .with("class", classLimit.name())
            .withTexts("members", classLimit.members())
            .with("classLimit", classLimit.most());
  }
}
