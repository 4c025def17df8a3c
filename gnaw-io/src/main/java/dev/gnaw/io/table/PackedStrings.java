package dev.gnaw.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A growing list of strings, joined in blocks. A short one takes its characters and four bytes, where an object of its own
 * would take fifty more, and growing copies nothing large.
 */
final class PackedStrings {
    private static final int BLOCK_SIZE = 64;

    private final List<Block> blocks = new ArrayList<>();
    private final List<String> latest = new ArrayList<>();

    private record Block(String text, int[] ends) {}

    void add(String string) {
        latest.add(string);
        if (latest.size() == BLOCK_SIZE) {
            int[] ends = new int[BLOCK_SIZE];
            Arrays.setAll(
                    ends, at -> (at == 0 ? 0 : ends[at - 1]) + latest.get(at).length());
            blocks.add(new Block(String.join("", latest), ends));
            latest.clear();
        }
    }

    String get(int index) {
        int at = index % BLOCK_SIZE;
        if (index / BLOCK_SIZE == blocks.size()) {
            return latest.get(at);
        }
        Block block = blocks.get(index / BLOCK_SIZE);
        return block.text.substring(at == 0 ? 0 : block.ends[at - 1], block.ends[at]);
    }

    int size() {
        return blocks.size() * BLOCK_SIZE + latest.size();
    }
}
