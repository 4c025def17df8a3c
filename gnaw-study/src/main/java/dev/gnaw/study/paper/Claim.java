package dev.gnaw.study.paper;

/**
 * A paper's statement that one attack is stronger than another, averaged over the victims.
 *
 * @param graph empty for every graph that has no claim of its own
 * @param budget empty for each one
 * @param rival empty for all other attacks of the study
 */
record Claim(String source, String graph, String budget, String attack, String rival) {}
