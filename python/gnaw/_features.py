"""The features with an attack's fakes and changes."""

import weakref
from collections.abc import Callable

import numpy as np

from gnaw import _arrays
from gnaw._arrays import Array
from gnaw._edits import Edits


class Features:
    """Copying a wide x can take as long as a forward pass, so one copy is edited in place from query to query.

    It is replaced if the model has written to it, or has kept it. NumPy cannot tell of a write, so gets a new one.
    """

    def __init__(self, x: Array) -> None:
        self._x = x
        self._copy: Array = None
        self._lent: Callable[[], object] = lambda: None
        self._version = 0
        self._changed_nodes = np.empty(0, np.int64)

    def edited(self, edits: Edits) -> Array:
        real = len(self._x)
        size = real + len(edits.fakes)
        if not self._is_reusable(size):
            self._copy = _arrays.join([self._x, _arrays.repeat(self._x[:1], 2 * len(edits.fakes))])
        elif len(self._changed_nodes):
            self._copy[self._at(self._changed_nodes)] = _arrays.take(self._x, self._changed_nodes)
        self._changed_nodes = edits.cells[:, 0]
        if size > real:
            self._copy[real:size] = _arrays.like(self._x, edits.fakes).reshape(size - real, *self._x.shape[1:])
        if len(edits.cells):
            matrix = self._copy.reshape(len(self._copy), -1)
            matrix[self._at(edits.cells[:, 0]), self._at(edits.cells[:, 1])] = _arrays.like(self._x, edits.values)

        x = self._copy[:size] if edits.nodes is None else _arrays.take(self._copy, edits.nodes)
        self._lent, self._version = weakref.ref(x), getattr(self._copy, "_version", 0)
        return x

    def _is_reusable(self, size: int) -> bool:
        return (
            _arrays.is_tensor(self._copy)
            and size <= len(self._copy)
            and self._copy._version == self._version
            and self._lent() is None
        )

    def _at(self, positions: _arrays.Numbers) -> Array:
        return _arrays.indices(self._x, positions)
