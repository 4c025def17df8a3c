package dev.gnaw.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A column's distinct values, sorted as numbers or as text. Spellings that differ only in letter case are one value.
 *
 * @param codes for each row, the position of its value among the names, or -1 where it has none
 */
public record Categories(List<String> names, int[] codes) {
    /** Empty if there are more distinct values than the limit. */
    public static Optional<Categories> of(Column column, int limit) {
        Map<String, Integer> seen = new HashMap<>();
        List<String> spellings = new ArrayList<>();
        int[] codes = new int[column.size()];
        for (int row = 0; row < codes.length; row++) {
            String cell = Ids.tidy(column.get(row));
            codes[row] = Column.isMissing(cell)
                    ? -1
                    : seen.computeIfAbsent(cell.toLowerCase(Locale.ROOT), key -> {
                        spellings.add(cell);
                        return spellings.size() - 1;
                    });
            if (spellings.size() > limit) {
                return Optional.empty();
            }
        }
        Comparator<String> order = spellings.stream().allMatch(Notation.POINT::reads)
                ? Comparator.comparingDouble(Notation.POINT::parse)
                : Comparator.naturalOrder();
        List<String> names = spellings.stream().sorted(order).toList();
        int[] rank = new int[names.size()];
        for (int at = 0; at < rank.length; at++) {
            rank[Objects.requireNonNull(seen.get(names.get(at).toLowerCase(Locale.ROOT)))] = at;
        }
        Arrays.setAll(codes, row -> codes[row] < 0 ? -1 : rank[codes[row]]);
        return Optional.of(new Categories(names, codes));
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

    /** With the rows of the first value counted as having none. */
    public Categories withoutFirst() {
        return new Categories(
                names.subList(1, count()),
                Arrays.stream(codes).map(code -> Math.max(-1, code - 1)).toArray());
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
