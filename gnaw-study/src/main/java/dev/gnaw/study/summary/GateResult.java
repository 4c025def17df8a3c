package dev.gnaw.study.summary;

import java.util.List;

/**
 * What the gates made of a study.
 *
 * @param reasons why it failed, or what it passed, a sentence each
 */
public record GateResult(boolean passed, List<String> reasons) {
    public GateResult {
        reasons = List.copyOf(reasons);
    }
}
