package dev.gnaw.math;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs independent jobs side by side. The caller always works, and helpers join only while a thread is spare, so loops
 * can nest: trials take the threads first, and ensembles and kernels use what the trials leave.
 */
public final class Parallel {
    /** Multiply-adds below which handing work to another thread costs more than it saves. */
    private static final long WORTH_SPLITTING = 1L << 23;

    /** Results take memory, so past this many the jobs of a pipe wait for a consumer that is at work. */
    private static final int MOST_BACKLOG = 4;

    private static final int BLOCKS = 16;
    private static final Spare MACHINE = new Spare(Runtime.getRuntime().availableProcessors());
    private static final ThreadLocal<Spare> SPARE = ThreadLocal.withInitial(() -> MACHINE);
    private static final ExecutorService HELPERS = Executors.newCachedThreadPool(job -> {
        Thread thread = new Thread(job, "gnaw-worker");
        thread.setDaemon(true);
        return thread;
    });

    /** Work on the indices from {@code from} up to, but not including, {@code to}. */
    @FunctionalInterface
    public interface Block {
        void run(int from, int to);
    }

    /** A permit for each of the threads that is not at work. */
    @SuppressWarnings("serial")
    private static final class Spare extends Semaphore {
        final int threads;

        Spare(int threads) {
            super(threads - 1);
            this.threads = threads;
        }
    }

    private Parallel() {}

    /** Does the work, and all loops inside it, on at most this many threads. */
    public static <T> T withThreads(int threads, Supplier<T> work) {
        Spare outer = SPARE.get();
        SPARE.set(new Spare(threads));
        try {
            return work.get();
        } finally {
            SPARE.set(outer);
        }
    }

    public static <T> List<T> map(int count, IntFunction<T> job) {
        return map(count, count, job);
    }

    /** The results of the jobs in index order, with at most {@code atOnce} of them running at a time. */
    public static <T> List<T> map(int count, int atOnce, IntFunction<T> job) {
        Map<Integer, T> results = new ConcurrentHashMap<>();
        forEach(count, atOnce, index -> results.put(index, job.apply(index)));
        return IntStream.range(0, count).mapToObj(results::get).toList();
    }

    /** Runs the jobs, at most {@code atOnce} at a time. The caller's own thread starts with the first. */
    public static void run(int atOnce, Runnable... jobs) {
        forEach(jobs.length, atOnce, index -> jobs[index].run());
    }

    /** As {@link #map}, but hands the results on in index order, one at a time, while later jobs still run. */
    public static <T> void pipe(int count, IntFunction<T> job, Consumer<T> consumer) {
        Map<Integer, T> waiting = new HashMap<>();
        AtomicInteger due = new AtomicInteger();
        Semaphore consuming = new Semaphore(1);
        // A job that waits lends its thread to the kernels, and not to ever more jobs that would queue before the
        // consumer.
        forEach(count, SPARE.get().threads, index -> {
            T result = job.apply(index);
            int backlog = 0;
            synchronized (waiting) {
                if (index != due.get()) {
                    waiting.put(index, result);
                    backlog = waiting.size();
                }
            }
            if (backlog > MOST_BACKLOG) {
                idle(() -> {
                    consuming.acquireUninterruptibly();
                    consuming.release();
                });
            } else if (backlog == 0) {
                consuming.acquireUninterruptibly();
                try {
                    while (result != null) {
                        consumer.accept(result);
                        synchronized (waiting) {
                            result = waiting.remove(due.incrementAndGet());
                        }
                    }
                } finally {
                    consuming.release();
                }
            }
        });
    }

    /** Covers the indices below {@code count} in blocks, on several threads if the whole costs enough. */
    public static void blocks(int count, long cost, Block block) {
        if (cost < WORTH_SPLITTING) {
            block.run(0, count);
            return;
        }
        int blocks = Math.min(BLOCKS, count);
        forEach(blocks, blocks, i -> block.run((int) ((long) count * i / blocks), (int) (count * (i + 1L) / blocks)));
    }

    /** Waits for something, and meanwhile lets another job have this thread's place. */
    public static void idle(Runnable waiting) {
        Semaphore spare = SPARE.get();
        spare.release();
        try {
            waiting.run();
        } finally {
            spare.acquireUninterruptibly();
        }
    }

    private static void forEach(int count, int atOnce, IntConsumer job) {
        new Loop(count, Math.min(count, atOnce), job).run();
    }

    /** One loop. Its caller looks for spare threads before each job, since other loops end as it runs. */
    private static final class Loop {
        private final Spare spare = SPARE.get();
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final List<CompletableFuture<Void>> helpers = new ArrayList<>();
        private final int count;
        private final int atOnce;
        private final IntConsumer job;

        Loop(int count, int atOnce, IntConsumer job) {
            this.count = count;
            this.atOnce = atOnce;
            this.job = job;
        }

        void run() {
            work(this::recruit);
            if (!helpers.isEmpty()) {
                idle(() -> helpers.forEach(CompletableFuture::join));
            }
            Throwable thrown = failure.get();
            if (thrown instanceof RuntimeException exception) {
                throw exception;
            }
            if (thrown instanceof Error error) {
                throw error;
            }
        }

        private void recruit() {
            while (helpers.size() + 1 < atOnce && next.get() < count && spare.tryAcquire()) {
                helpers.add(CompletableFuture.runAsync(this::help, HELPERS));
            }
        }

        private void help() {
            SPARE.set(spare);
            try {
                work(() -> {});
            } finally {
                spare.release();
            }
        }

        private void work(Runnable beforeJob) {
            try {
                for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                    beforeJob.run();
                    job.accept(i);
                }
            } catch (RuntimeException | Error e) {
                next.set(count);
                failure.compareAndSet(null, e);
            }
        }
    }
}
