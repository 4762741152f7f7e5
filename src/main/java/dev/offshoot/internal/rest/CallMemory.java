package dev.offshoot.internal.rest;

import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The current call's share of {@link BodyMemory}, which goes back when its request scope ends. */
@RequestScoped
class CallMemory implements LongConsumer {
  @Inject BodyMemory memory;
  private BodyMemory.@Nullable Share share;

  @Override
  public void accept(long bytes) {
    if (share == null) {
      share = memory.share();
    }
    share.accept(bytes);
  }

  @PreDestroy
  void release() {
    if (share != null) {
      share.release();
    }
  }
}
