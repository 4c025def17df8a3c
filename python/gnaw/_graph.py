"""The user's data, which is only read, and edited copies of it."""

import copy
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from gnaw import _arrays
from gnaw._arrays import Array, Numbers
from gnaw._edges import Edges, EditedEdges
from gnaw._edits import Edits
from gnaw._errors import InputError
from gnaw._features import Features
from gnaw._protocol import Message

ROLES = {"train_mask": 1, "val_mask": 2, "test_mask": 3}
EDGE_VALUES = ("edge_weight", "edge_attr")
UNLABELLED = -1


class LiveGraph:
    def __init__(self, data: Any, new_edge: Any = None) -> None:
        self._data = data
        self.fields = _fields(data)
        self.nodes = len(self.fields["y"])
        self._edges = Edges(_arrays.to_numpy(self.fields["edge_index"]), self.nodes)

        arrays = {name: value for name, value in self.fields.items() if _arrays.is_dense(value) and value.ndim > 0}
        self._on_edges = {name for name, value in arrays.items() if self._is_on_edges(name, value)}
        self._on_nodes = {name for name, value in arrays.items() if len(value) == self.nodes and "edge" not in name}
        self._on_edges -= self._on_nodes
        for name in set(EDGE_VALUES) & (self.fields.keys() - self._on_edges):
            raise InputError(f"{name} must have a row for each of the {self._edges.count} columns of edge_index")

        self._features = Features(self.fields["x"]) if self.feature_count else None
        self._new_rows = self._given_rows(new_edge)

    def _is_on_edges(self, name: str, value: Array) -> bool:
        return not name.endswith("_index") and len(value) == self._edges.count

    @property
    def feature_count(self) -> int:
        """It is 0 where x is missing, or holds one whole number for each node, to be looked up in an embedding."""
        x = self.fields.get("x")
        if x is None or x.ndim == 0:
            return 0
        width = int(np.prod(x.shape[1:]))
        return 0 if width == 1 and _arrays.to_numpy(x[:0]).dtype.kind in "iu" else width

    def _given_rows(self, new_edge: Any) -> dict[str, Array]:
        if new_edge is None:
            return {}
        if not isinstance(new_edge, Mapping):
            new_edge = {next((name for name in EDGE_VALUES if name in self.fields), EDGE_VALUES[0]): new_edge}
        rows = {}
        for name, value in new_edge.items():
            if name not in self._on_edges:
                raise InputError(f"new_edge gives a value for {name}, and the data's edges have no such thing")
            shape = (1, *self.fields[name].shape[1:])
            try:
                rows[name] = _arrays.like(self.fields[name], np.broadcast_to(_arrays.to_numpy(value), shape).copy())
            except (TypeError, ValueError) as error:
                raise InputError(f"new_edge must be one row of {name}, with the shape {shape[1:]}") from error
        return rows

    def describe(self) -> Message:
        """Returns its part of the `start` message."""
        message = {
            name: _arrays.to_numpy(self.fields[name]).astype(np.float64)
            for name in ("y", *ROLES)
            if name in self.fields
        }
        message["edge_index"] = _arrays.to_numpy(self.fields["edge_index"]).astype(np.int32)
        if self.feature_count:
            x = _arrays.to_numpy(self.fields["x"])
            message["x"] = x.reshape(len(x), self.feature_count).astype(np.float32, copy=False)
        named = [*sorted(self.fields.items()), *sorted(self._new_rows.items())]
        return {**message, "directed": self._edges.directed, "digest": _arrays.digest(named)}

    def values(self, edits: Edits, names: Collection[str]) -> dict[str, Any]:
        """Returns these fields after the edits. An array with a row for each node or edge is the caller's to change."""
        edges = self._edges.edited(edits)
        return {name: self._edited(name, edits, edges) for name in names}

    def _edited(self, name: str, edits: Edits, edges: EditedEdges) -> Any:
        value = self.fields.get(name)
        if name == "edge_index":
            return _arrays.like(value, edges.ends)
        if name == "x" and self._features is not None:
            return self._features.edited(edits)
        if name == "num_nodes":
            return self.nodes + len(edits.fakes) if edits.nodes is None else len(edits.nodes)
        if name in self._on_nodes:
            return self._extended(name, value, len(edits.fakes), edits.nodes)
        if name in self._on_edges:
            new = edges.ends.shape[1] - self._edges.count if edges.rows is None else 1
            return self._extended(name, value, new, edges.rows)
        return value

    def _extended(self, name: str, value: Array, new: int, kept: Numbers | None) -> Array:
        whole = _arrays.join([value, _arrays.repeat(self._new_row(name), new)] if new else [value])
        return whole if kept is None else _arrays.take(whole, kept)

    def _new_row(self, name: str) -> Array:
        """What a fake or a new edge has in this field."""
        if name not in self._new_rows:
            value = self.fields[name]
            constant = UNLABELLED if name == "y" else 0 if name in ROLES else None
            self._new_rows[name] = (
                _arrays.median(value)
                if constant is None
                else _arrays.like(value, np.full((1, *value.shape[1:]), constant))
            )
        return self._new_rows[name]

    def data(self, edits: Edits, roles: Numbers | None = None) -> Any:
        """Returns the data after the edits. With the nodes' roles, those are its masks, and only their labels show."""
        values = self.values(edits, self.fields)
        if roles is not None:
            roles = np.concatenate([roles, np.zeros(len(edits.fakes), roles.dtype)])
            roles = roles if edits.nodes is None else roles[edits.nodes]
            y = values["y"]
            hidden = (roles != ROLES["train_mask"]) & (roles != ROLES["val_mask"])
            y[_arrays.indices(y, np.flatnonzero(hidden))] = UNLABELLED
            values.update({name: _arrays.like(y[:0] > 0, roles == role) for name, role in ROLES.items()})
        if isinstance(self._data, Mapping):
            return values
        data = copy.copy(self._data)
        for name, value in values.items():
            setattr(data, name, value)
        return data


def _fields(data: Any) -> dict[str, Any]:
    given = (
        data
        if isinstance(data, Mapping)
        else data.to_dict()
        if hasattr(data, "to_dict")
        else getattr(data, "__dict__", {})
    )
    fields = {name: value for name, value in given.items() if value is not None}
    for name in ("edge_index", "y"):
        if name not in fields:
            raise InputError(
                f"the data has no {name}; give a PyG Data, or any object with x, edge_index, y and the masks. "
                "A HeteroData goes through to_homogeneous(), with kind_column='node_type'"
            )
    for name in {"x", "edge_index", "y", *ROLES, *EDGE_VALUES} & fields.keys():
        if not _arrays.is_dense(fields[name]) or fields[name].ndim == 0:
            raise InputError(f"{name} must be a dense tensor or NumPy array, with at least one dimension")
        if _arrays.is_tensor(fields[name]):
            # PyG's EdgeIndex carries facts about the edges that an edit would make false.
            fields[name] = getattr(fields[name], "as_tensor", fields[name].detach)()
        if _arrays.to_numpy(fields[name][:0]).dtype.kind not in "biuf":
            raise InputError(f"{name} must hold numbers")

    ends = _arrays.to_numpy(fields["edge_index"])
    if ends.ndim != 2 or len(ends) != 2 or ends.dtype.kind not in "iu":
        raise InputError(f"edge_index must be whole numbers in the shape (2, edges), not {ends.dtype} in {ends.shape}")
    y = fields["y"]
    if _arrays.to_numpy(y[:0]).dtype.kind in "bu":
        # These types have no -1, for a label that is hidden.
        fields["y"] = y.long() if _arrays.is_tensor(y) else y.astype(np.int64)
    return fields
