package dev.gnaw.attack;

/** What an attacker holds, besides the graph and the training and validation labels. */
public enum Access {
    /** Only models that it trains itself. One attacked graph then serves every victim. */
    SURROGATE,
    /** The victim itself. Each victim is then attacked separately. */
    VICTIM;

    /** The help for every attack's {@code access} setting. */
    public static final String HELP = "the model that the attacker holds";
}
