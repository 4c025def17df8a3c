"""What an attack changed, as a request or a file has it."""

from dataclasses import dataclass
from os import PathLike

import numpy as np

from gnaw._arrays import Numbers
from gnaw._errors import InputError
from gnaw._protocol import Message


@dataclass(frozen=True)
class Edits:
    removed: Numbers
    """A row for each pair of nodes that loses all its edges."""
    added: Numbers
    """A row with the source and the target of each new pair."""
    fakes: Numbers
    """A row of features for each fake. They are numbered on from the real nodes."""
    cells: Numbers
    """A row with the node and the column of each feature that changes."""
    values: Numbers
    """The new value of each of those."""
    nodes: Numbers | None = None
    """The nodes to keep, in ascending order, if not all."""

    @classmethod
    def of(cls, request: Message) -> "Edits":
        removed, added, cells = (request[name].astype(np.int64) for name in ("removed", "added", "cells"))
        return cls(removed, added, request["fakes"], cells, request["values"].ravel(), request.get("nodes"))

    @classmethod
    def read(cls, path: str | PathLike[str], nodes: int, features: int) -> "Edits":
        """Reads the CSV that Gnaw saved for a graph of this size."""
        pairs: dict[str, list[tuple[int, int]]] = {"remove_edge": [], "add_edge": []}
        fakes: dict[str, Numbers] = {}
        numbers: dict[str, int] = {}
        cells: dict[tuple[int, int], float] = {}

        def node(name: str) -> int:
            return numbers[name] if name in numbers else _below(nodes, name)

        with open(path, newline="", encoding="utf-8") as file:
            # The csv module limits the length of a field, and a fake's features may pass that.
            next(file, None)
            for line, text in enumerate(file, start=2):
                try:
                    edit, source, target, listed = (field.strip('"') for field in text.rstrip("\r\n").split(","))
                    values = {_below(features, k): float(v) for k, v in (pair.split(":") for pair in listed.split())}
                    if edit == "add_node":
                        numbers[source] = nodes + len(fakes)
                        fakes[source] = np.zeros(features, np.float32)
                        fakes[source][list(values)] = list(values.values())
                    elif edit == "set_features":
                        cells.update({(node(source), column): value for column, value in values.items()})
                    else:
                        pairs[edit].append((node(source), node(target)))
                except (KeyError, ValueError) as error:
                    raise InputError(f"{path}, line {line}: this is no edit of the given data") from error
        return cls(
            np.array(pairs["remove_edge"], np.int64).reshape(-1, 2),
            np.array(pairs["add_edge"], np.int64).reshape(-1, 2),
            np.array(list(fakes.values()), np.float32).reshape(len(fakes), features),
            np.array(list(cells), np.int64).reshape(-1, 2),
            np.array(list(cells.values()), np.float32),
        )


def _below(limit: int, text: str) -> int:
    if not 0 <= int(text) < limit:
        raise ValueError(text)
    return int(text)
