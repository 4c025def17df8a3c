package dev.gnaw.cli;

/** Acts if the process is told to stop, as by Ctrl-C, before this is closed. */
final class Interruption implements AutoCloseable {
    private final Thread hook;

    Interruption(Runnable action) {
        hook = new Thread(action);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Whether the process is stopping. Java shows this only by refusing to change its hooks. */
    static boolean isUnderWay() {
        return !cancel(new Thread(() -> {}));
    }

    private static boolean cancel(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
            return true;
        } catch (IllegalStateException stopping) {
            return false;
        }
    }

    @Override
    public void close() {
        cancel(hook);
    }
}
