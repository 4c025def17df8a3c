package dev.gnaw.audit;

import dev.gnaw.model.Prediction;

/** Watches trials as they run, to show progress or to keep attacked graphs. Calls come from the trials' threads. */
public interface Observer {
    Observer NONE = new Observer() {};

    default void attacked(int trial, Attacked attacked) {}

    /** Called once for each condition of a trial, the clean ones first. */
    default void evaluated(int trial, Condition condition, Prediction prediction) {}
}
