package dev.gnaw.audit;

import java.util.List;
import java.util.Locale;

/** When the victim meets the attacked graph: the {@code setting} column of the results. */
public enum Stage {
    /** Never. */
    CLEAN,
    /** After training: the victim stays as it is. */
    EVASION,
    /** Before training: the victim is trained again on it. */
    POISONING;

    /** The two settings of an attack. */
    public static final List<Stage> ATTACKED = List.of(EVASION, POISONING);

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
