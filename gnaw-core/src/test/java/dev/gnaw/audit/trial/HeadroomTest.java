package dev.gnaw.audit.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.math.Parallel;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HeadroomTest {
    private static final long MB = 1 << 20;

    private final Headroom headroom = new Headroom(10 * MB);

    @Test
    void stepsThatFitRunSideBySide() {
        List<CompletableFuture<Integer>> started = List.of(new CompletableFuture<>(), new CompletableFuture<>());
        List<Integer> met = Parallel.withThreads(
                2,
                () -> Parallel.map(
                        2,
                        step -> headroom.spending(5 * MB, () -> {
                            started.get(step).complete(step);
                            return started.get(1 - step)
                                    .orTimeout(30, TimeUnit.SECONDS)
                                    .join();
                        })));
        assertThat(met).containsExactly(1, 0);
    }

    @Test
    void stepsNeverShareMoreThanThereIsAndALargerOneRunsAlone() {
        int[] sizes = new SplittableRandom(1).ints(200, 1, 14).toArray();
        AtomicInteger used = new AtomicInteger();
        List<Boolean> fitted = Parallel.withThreads(
                4,
                () -> Parallel.map(
                        sizes.length,
                        step -> headroom.spending(sizes[step] * MB, () -> {
                            int together = used.addAndGet(sizes[step]);
                            LockSupport.parkNanos(100_000);
                            used.addAndGet(-sizes[step]);
                            return together <= Math.max(10, sizes[step]);
                        })));
        assertThat(fitted).hasSize(sizes.length).containsOnly(true);
    }

    @Test
    void aStepThatFailsGivesItsShareBack() {
        assertThatThrownBy(() -> headroom.spend(10 * MB, () -> {
                    throw new IllegalStateException();
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(headroom.spending(10 * MB, () -> "next")).isEqualTo("next");
    }
}
