package dev.gnaw.io.graph.join;

/** Which node each row of a file without ids is about, where the ids are numbers and a table lists them in another order. */
public enum RowOrder {
    /** Row i is about the node with the id i, counted from 0 unless the ids show that they count from 1. */
    IDS,
    /** Row i is about the node in row i of the first table that has ids. */
    TABLE
}
