package dev.offshoot.internal.terminal;

import static dev.offshoot.harness.StatedLimit.limit;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offshoot.harness.Hollow;
import dev.offshoot.internal.queue.Signals;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AttachedTest {
  @Test
  void onlySoManyClientsWaitAndOneThatLeavesMakesRoom() {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Attached attached = new Attached(Hollow.of(Signals.class));
    attached.executor =
        (ManagedScheduledExecutorService)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ManagedScheduledExecutorService.class},
                (proxy, method, arguments) -> method.invoke(timer, arguments));
    Runnable attach = () -> attached.await("T", Duration.ofHours(1), List::of);
    try {
      IntStream.range(0, limit("Clients waiting at a server's terminals").count())
          .forEach(client -> attach.run());
      assertThatThrownBy(attach::run).hasMessageContaining("already wait");

      attached.beginStopping();
      attach.run();
    } finally {
      timer.shutdownNow();
    }
  }
}
