package dev.gnaw.cli;

import dev.gnaw.cli.report.Words;
import dev.gnaw.io.study.Job;

/** Shows how far a graph's trials have come: a bar on a terminal, and a plain line for each trial in a pipe. */
final class Progress implements AutoCloseable {
    /** Set by the launcher, since Java cannot tell whether standard error is a terminal. */
    private static final boolean ON_TERMINAL = Boolean.getBoolean("gnaw.terminal");

    private static final String ERASE_LINE = "\r\033[K";
    private static final int BAR_WIDTH = 24;

    private final Terminal terminal;
    private final String graph;
    private final int trials;
    private final int stepsPerTrial;
    private final long steps;
    private final long start = System.nanoTime();
    private int trialsDone;
    private long stepsDone;
    private boolean stopped;

    Progress(Terminal terminal, Job job, int missing) {
        this.terminal = terminal;
        this.graph = job.data().name();
        this.trials = job.study().trials();
        this.trialsDone = trials - missing;
        this.stepsPerTrial = job.study().conditionCount();
        this.steps = (long) missing * stepsPerTrial;
        if (trialsDone > 0) {
            terminal.say("%s: %d of %s already stored", graph, trialsDone, Words.count(trials, "trial"));
        }
        draw();
    }

    synchronized void conditionMeasured() {
        stepsDone++;
        draw();
    }

    synchronized void trialFinished() {
        trialsDone++;
        // Trials on a cluster report no steps of their own.
        stepsDone = Math.max(stepsDone, steps - (long) (trials - trialsDone) * stepsPerTrial);
        if (!ON_TERMINAL) {
            terminal.say("%s: %d of %s done after %s", graph, trialsDone, Words.count(trials, "trial"), elapsed());
        }
        draw();
    }

    /** Replaces the bar for good, since trials run on while the process ends. */
    synchronized void stop(String advice) {
        close();
        stopped = true;
        terminal.say("%s: stopped with %d of %s stored. %s", graph, trialsDone, Words.count(trials, "trial"), advice);
    }

    private void draw() {
        if (ON_TERMINAL && !stopped && steps > 0) {
            int filled = (int) Math.min(BAR_WIDTH, BAR_WIDTH * stepsDone / steps);
            String bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
            show(Terminal.line("%.24s %s %d/%d trials, %s", graph, bar, trialsDone, trials, elapsed()));
        }
    }

    private void show(String line) {
        terminal.err().print(ERASE_LINE + line);
        terminal.err().flush();
    }

    private String elapsed() {
        return Terminal.line("%.1f s", (System.nanoTime() - start) / 1e9);
    }

    @Override
    public synchronized void close() {
        if (ON_TERMINAL) {
            show("");
        }
    }
}
