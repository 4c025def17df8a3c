package dev.gnaw.attack;

/** What an attacker wants. */
public enum Aim {
    /** As many mistakes as it can cause. */
    ACCURACY,
    /** That a few chosen nodes change their class. */
    TARGETS,
    /** That its own positives, such as frauds, are not flagged. */
    HIDE,
    /** That other nodes are flagged. */
    FRAME;

    /** The help for an attack's {@code goal} setting. */
    public static final String HELP = "what counts as harm; an audit with a positive class makes it hide";

    public boolean needsPositiveClass() {
        return this == HIDE || this == FRAME;
    }
}
