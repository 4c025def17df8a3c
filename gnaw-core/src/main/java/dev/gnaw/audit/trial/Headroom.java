package dev.gnaw.audit.trial;

import dev.gnaw.math.Parallel;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** The heap that the steps of one trial share. They run side by side while they fit, and otherwise wait their turn. */
final class Headroom {
    private final int megabytes;
    private final Semaphore free;

    Headroom(long bytes) {
        this.megabytes = (int) Math.max(1, bytes >> 20);
        this.free = new Semaphore(megabytes, true);
    }

    /** Does the work once so many bytes are free. Work that needs more than there is runs alone. */
    <T> T spending(long bytes, Supplier<T> work) {
        int needed = (int) Math.min(megabytes, (long) Math.ceil(bytes / 0x1p20));
        if (free.hasQueuedThreads() || !free.tryAcquire(needed)) {
            Parallel.idle(() -> free.acquireUninterruptibly(needed));
        }
        try {
            return work.get();
        } finally {
            free.release(needed);
        }
    }

    void spend(long bytes, Runnable work) {
        spending(bytes, () -> {
            work.run();
            return true;
        });
    }
}
