"""The user's edges as they were given, with their directions, repeats and loops, and what edits make of them."""

from dataclasses import dataclass

import numpy as np

from gnaw._arrays import Numbers
from gnaw._edits import Edits


@dataclass(frozen=True)
class EditedEdges:
    ends: Numbers
    """The new edge_index."""
    rows: Numbers | None
    """For each edge, its place among the given ones. Their count stands for a new edge. None: all, then the new."""


class Edges:
    def __init__(self, ends: Numbers, nodes: int) -> None:
        self._ends = np.ascontiguousarray(ends, np.int64)
        self._nodes = nodes
        self.count = self._ends.shape[1]

        sources, targets = self._ends
        self.directed = not np.array_equal(np.unique(sources * nodes + targets), np.unique(targets * nodes + sources))
        # An aggregation such as LSTM's refuses edges that are not sorted by target.
        self._by_target = bool(np.all(np.diff(targets) >= 0) and np.any(np.diff(sources) < 0))

        keys = self._keys(self._ends)
        self._order = np.argsort(keys, kind="stable")
        self._sorted_keys = keys[self._order]

    def _keys(self, ends: Numbers) -> Numbers:
        """One number for each pair, the same in either direction, and ordered by the lower end."""
        return np.asarray(np.minimum(*ends) * self._nodes + np.maximum(*ends))

    def _rows_between(self, lowest: Numbers, past: Numbers) -> Numbers:
        """The edges whose keys are in any of these ranges."""
        starts, stops = np.searchsorted(self._sorted_keys, lowest), np.searchsorted(self._sorted_keys, past)
        counts = stops - starts
        return np.asarray(self._order[np.arange(counts.sum()) + np.repeat(stops - counts.cumsum(), counts)])

    def edited(self, edits: Edits) -> EditedEdges:
        added = edits.added.T if self.directed else np.concatenate([edits.added.T, edits.added.T[::-1]], axis=1)
        if edits.nodes is None and len(edits.removed) == 0 and not self._by_target:
            return EditedEdges(np.concatenate([self._ends, added], axis=1), None)

        keys = self._keys(edits.removed.T)
        removed = self._rows_between(keys, keys + 1)
        if edits.nodes is None:
            rows = np.delete(np.arange(self.count), removed)
        else:
            lower = edits.nodes.astype(np.int64) * self._nodes
            rows = np.setdiff1d(self._rows_between(lower, lower + self._nodes), removed)
        ends = np.concatenate([self._ends.take(rows, axis=1), added], axis=1)
        rows = np.concatenate([rows, np.full(added.shape[1], self.count)])

        if edits.nodes is not None:
            numbers = np.full(self._nodes + len(edits.fakes), -1)
            numbers[edits.nodes] = np.arange(len(edits.nodes))
            ends = numbers[ends]
            inside = np.flatnonzero(np.minimum(*ends) >= 0)
            ends, rows = ends.take(inside, axis=1), rows[inside]
        if self._by_target:
            order = np.argsort(ends[1], kind="stable")
            ends, rows = ends.take(order, axis=1), rows[order]
        return EditedEdges(ends, rows)
