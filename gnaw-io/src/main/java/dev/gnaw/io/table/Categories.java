package dev.gnaw.io.table;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A column's distinct values, sorted as numbers or as text. Spellings that differ only in letter case or Unicode
 * form are one value.
 *
 * @param codes for each row, the position of its value among the names, or -1 where it has none
 */
public record Categories(List<String> names, int[] codes) {
    private static final class Spelling {
        final String text;
        final int code;
        int uses;

        Spelling(String cell, Map<String, Integer> codes) {
            text = Ids.tidy(cell);
            code = codes.computeIfAbsent(folded(text), key -> codes.size());
        }

        int use() {
            uses++;
            return code;
        }
    }

    /** Returns the column's values, or nothing if there are more distinct ones than the limit. */
    public static Optional<Categories> of(Column column, int limit) {
        return of(column, limit, Column::isMissing);
    }

    /** The same, where the test says which cells have no value. */
    public static Optional<Categories> of(Column column, int limit, Predicate<String> isMissing) {
        Map<String, Spelling> spelt = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        int[] codes = new int[column.size()];
        for (int row = 0; row < codes.length; row++) {
            String cell = column.get(row);
            Spelling spelling =
                    isMissing.test(cell) ? null : spelt.computeIfAbsent(cell, text -> new Spelling(text, seen));
            codes[row] = spelling == null ? -1 : spelling.use();
            if (seen.size() > limit) {
                return Optional.empty();
            }
        }
        // Each value goes by its commonest spelling.
        Spelling[] best = new Spelling[seen.size()];
        spelt.values()
                .forEach(spelling ->
                        best[spelling.code] = best[spelling.code] == null || spelling.uses > best[spelling.code].uses
                                ? spelling
                                : best[spelling.code]);
        List<String> spellings =
                Arrays.stream(best).map(spelling -> spelling.text).toList();
        Comparator<String> order = spellings.stream().allMatch(Notation.POINT::reads)
                ? Comparator.comparingDouble(Notation.POINT::parse)
                : Comparator.naturalOrder();
        List<Spelling> sorted = Arrays.stream(best)
                .sorted(Comparator.comparing(spelling -> spelling.text, order))
                .toList();
        List<String> names = sorted.stream().map(spelling -> spelling.text).toList();
        int[] rank = new int[names.size()];
        for (int at = 0; at < rank.length; at++) {
            rank[sorted.get(at).code] = at;
        }
        Arrays.setAll(codes, row -> codes[row] < 0 ? -1 : rank[codes[row]]);
        return Optional.of(new Categories(names, codes));
    }

    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    /** For each of the names, its position among the known ones, or -1. */
    public static int[] positions(List<String> names, List<String> known) {
        Map<String, Integer> positions = new HashMap<>();
        for (int at = 0; at < known.size(); at++) {
            positions.put(folded(known.get(at)), at);
        }
        return names.stream()
                .mapToInt(name -> positions.getOrDefault(folded(name), -1))
                .toArray();
    }

    public int count() {
        return names.size();
    }

    /** How many rows have each value. */
    public int[] sizes() {
        int[] sizes = new int[count()];
        Arrays.stream(codes).filter(code -> code >= 0).forEach(code -> sizes[code]++);
        return sizes;
    }

    /** Returns these categories without those at the positions that pass the test, whose rows then have no value. */
    public Categories without(IntPredicate dropped) {
        List<String> kept = new ArrayList<>(IntStream.range(0, count())
                .filter(dropped.negate())
                .mapToObj(names::get)
                .toList());
        if (kept.size() == count()) {
            return this;
        }
        if (kept.stream().allMatch(Notation.POINT::reads)) {
            // With a word among them, they were sorted as text.
            kept.sort(Comparator.comparingDouble(Notation.POINT::parse));
        }
        int[] moved = positions(names, kept);
        return new Categories(
                kept,
                Arrays.stream(codes).map(code -> code < 0 ? code : moved[code]).toArray());
    }

    /** Whether each of these values goes with exactly one of the other's, in the rows where both have one. */
    public boolean determines(int[] otherCodes) {
        int[] partner = new int[count()];
        Arrays.fill(partner, -1);
        for (int row = 0; row < codes.length; row++) {
            if (codes[row] >= 0 && otherCodes[row] >= 0) {
                if (partner[codes[row]] >= 0 && partner[codes[row]] != otherCodes[row]) {
                    return false;
                }
                partner[codes[row]] = otherCodes[row];
            }
        }
        return true;
    }
}
