package dev.gnaw.audit;

/** One cell of a study: a victim, under an attack at a budget, in a setting. The names are as the user typed them. */
public record Condition(String victim, String attack, String budget, Stage stage) {
    public static final String NO_ATTACK = "none";

    /** The budget of clean and replayed graphs. */
    public static final String NO_BUDGET = "0";

    public static Condition clean(String victim) {
        return new Condition(victim, NO_ATTACK, NO_BUDGET, Stage.CLEAN);
    }
}
