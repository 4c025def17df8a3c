package dev.gnaw.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelTest {
    @Test
    void aPipeHandsOnResultsInOrderThoughALaterJobEndsFirst() {
        CountDownLatch secondDone = new CountDownLatch(1);
        List<Integer> heard = new ArrayList<>();
        Parallel.withThreads(2, () -> {
            Parallel.pipe(
                    6,
                    index -> {
                        if (index == 0) {
                            await(secondDone);
                        } else if (index == 2) {
                            secondDone.countDown();
                        }
                        return index;
                    },
                    heard::add);
            return heard;
        });
        assertThat(heard).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void aPipesJobsDoNotRunFarAheadOfASlowConsumer() {
        AtomicInteger made = new AtomicInteger();
        List<Integer> leads = new ArrayList<>();
        Parallel.withThreads(2, () -> {
            Parallel.pipe(
                    200,
                    index -> {
                        LockSupport.parkNanos(100_000);
                        return made.incrementAndGet();
                    },
                    result -> {
                        LockSupport.parkNanos(2_000_000);
                        leads.add(made.get() - leads.size());
                    });
            return leads;
        });
        assertThat(leads).hasSize(200);
        assertThat(leads.stream().sorted().toList().get(100)).isLessThan(20);
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(30, TimeUnit.SECONDS)).isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private final AtomicInteger running = new AtomicInteger();

    @Test
    void resultsComeInIndexOrder() {
        assertThat(Parallel.withThreads(4, () -> Parallel.map(100, i -> i * i)))
                .isEqualTo(IntStream.range(0, 100).mapToObj(i -> i * i).toList());
    }

    @Test
    void jobsReallyRunSideBySide() {
        CyclicBarrier meeting = new CyclicBarrier(3);
        assertThat(Parallel.withThreads(3, () -> Parallel.map(3, i -> arrive(meeting))))
                .containsExactlyInAnyOrder(0, 1, 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void nestedLoopsKeepToTheirThreads(int threads) {
        List<List<Integer>> crowds =
                Parallel.withThreads(threads, () -> Parallel.map(7, i -> Parallel.map(20, j -> crowd())));
        assertThat(crowds.stream().flatMap(List::stream)).hasSize(140).allMatch(crowd -> crowd <= threads);
    }

    @Test
    void noMoreJobsRunAtOnceThanAsked() {
        assertThat(Parallel.withThreads(5, () -> Parallel.map(50, 2, i -> crowd())))
                .allMatch(crowd -> crowd <= 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 17, 1000})
    void blocksCoverEachIndexOnce(int count) {
        AtomicIntegerArray visits = new AtomicIntegerArray(count);
        Parallel.blocks(
                count, Long.MAX_VALUE, (from, to) -> IntStream.range(from, to).forEach(visits::incrementAndGet));
        assertThat(IntStream.range(0, count).map(visits::get)).containsOnly(1);
    }

    @Test
    void anIdleJobLendsItsThreadToAnothersLoop() {
        CyclicBarrier meeting = new CyclicBarrier(2);
        CompletableFuture<Void> lent = new CompletableFuture<>();
        CompletableFuture<List<Integer>> met = new CompletableFuture<>();
        Parallel.withThreads(
                2,
                () -> Parallel.map(2, job -> {
                    if (job == 0) {
                        Parallel.idle(() -> {
                            lent.complete(null);
                            met.orTimeout(1, TimeUnit.MINUTES).join();
                        });
                    } else {
                        lent.join();
                        met.complete(Parallel.map(2, i -> arrive(meeting)));
                    }
                    return job;
                }));
        assertThat(met.join()).containsExactlyInAnyOrder(0, 1);
    }

    @Test
    void aFailureReachesTheCallerUnwrapped() {
        RuntimeException failure = new IllegalStateException();
        IntFunction<Integer> job = i -> {
            if (i == 13) {
                throw failure;
            }
            return i;
        };
        assertThatThrownBy(() -> Parallel.withThreads(3, () -> Parallel.map(40, job)))
                .isSameAs(failure);
    }

    /** How many jobs were running as this one began. */
    private int crowd() {
        int crowd = running.incrementAndGet();
        LockSupport.parkNanos(100_000);
        running.decrementAndGet();
        return crowd;
    }

    private static int arrive(CyclicBarrier meeting) {
        try {
            return meeting.await(1, TimeUnit.MINUTES);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
