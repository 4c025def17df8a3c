package dev.gnaw.audit.evidence;

import dev.gnaw.audit.Condition;
import dev.gnaw.model.certified.Certificate;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a report needs from one trial. It is plain data of bounded size, so a stored trial gives the same report as a
 * fresh one.
 *
 * @param tested how many test nodes each class and each range of degrees has
 * @param real the degrees and neighbour similarity of the clean graph
 * @param nodes the test nodes as the audited victim saw them, or a sample on a large graph
 * @param fewestFlips searched for in the first trial only
 * @param neighbourhood one node that the audited victim lost
 */
public record Evidence(
        NodeCounts tested,
        List<Breakdown> breakdowns,
        Appearance real,
        List<Visibility> visibilities,
        List<Exposure> nodes,
        Optional<FlipSearch> fewestFlips,
        Optional<Neighbourhood> neighbourhood,
        Escapes escapes) {
    /** Returns every node that it names, fakes included. */
    public IntStream mentionedNodes() {
        return Stream.of(
                        nodes.stream().map(Exposure::node),
                        neighbourhood.stream()
                                .flatMap(around -> around.members().stream())
                                .map(Neighbourhood.Member::node),
                        escapes.covers().stream().map(Escapes.Cover::node),
                        escapes.cheapest().stream()
                                .flatMap(
                                        escape -> Stream.of(List.of(escape.node()), escape.linked(), escape.unlinked()))
                                .flatMap(List::stream))
                .flatMapToInt(some -> some.mapToInt(Integer::intValue));
    }

    /** The test nodes that were classified correctly in one condition. */
    public record Breakdown(Condition condition, NodeCounts correct) {}

    /**
     * How one attacked graph's edits look.
     *
     * @param victims the victims that it was tried on
     * @param added how many edges are new
     * @param duplicates how many fakes have the same features as another
     */
    public record Visibility(
            String attack,
            String budget,
            List<String> victims,
            int added,
            int removed,
            int duplicates,
            Appearance edits) {}

    /**
     * One test node.
     *
     * @param margin on the clean graph, and negative for a mistake
     * @param attacks how many attacks on the whole graph it met; 0 if it was wrong to begin with
     * @param falls how many of those it was misclassified after
     * @param withstands the edits at it under which it provably stays right, which may be {@link #ANY} or {@link
     *     #UNPROVED}
     */
    public record Exposure(int node, float margin, int attacks, int falls, int withstands) {
        public static final int ANY = Certificate.UNLIMITED;
        public static final int UNPROVED = -1;
    }
}
