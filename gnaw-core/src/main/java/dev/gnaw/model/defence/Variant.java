package dev.gnaw.model.defence;

/** Which form of a defence to use. */
public enum Variant {
    /** As its authors describe or released it. */
    STANDARD,
    /** The form behind the LPGIA paper's tables. It is there to reproduce them, and says little about the defence. */
    LPGIA;

    static final String HELP = "lpgia is the form used for that paper's tables";
}
