"""The few operations that tensors and NumPy's arrays spell differently. A tensor stays on its device."""

import hashlib
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = Any
"""A torch.Tensor or a numpy.ndarray."""

Numbers = NDArray[Any]


def torch() -> Any:
    """Returns PyTorch if the user has imported it, and otherwise None."""
    return sys.modules.get("torch")


def is_tensor(value: object) -> bool:
    return torch() is not None and isinstance(value, torch().Tensor)


def is_dense(value: object) -> bool:
    return isinstance(value, np.ndarray) or (is_tensor(value) and getattr(value, "layout", None) == torch().strided)


def to_numpy(array: Array) -> Numbers:
    if not is_tensor(array):
        return np.asarray(array)
    array = array.detach().cpu()
    return np.asarray((array.float() if array.dtype == torch().bfloat16 else array).numpy())


def like(template: Array, values: Any) -> Array:
    """Returns the values in the template's library, with its type of element and on its device."""
    if is_tensor(template):
        return torch().as_tensor(values, dtype=template.dtype, device=template.device)
    return np.asarray(values, dtype=template.dtype)


def indices(template: Array, positions: Numbers) -> Array:
    """Returns the positions in the form that indexes the template fastest."""
    return (
        torch().as_tensor(positions, dtype=torch().long, device=template.device) if is_tensor(template) else positions
    )


def take(array: Array, rows: Numbers) -> Array:
    return array.index_select(0, indices(array, rows)) if is_tensor(array) else array[rows]


def join(arrays: Sequence[Array]) -> Array:
    """Returns a new array with the rows of all."""
    return torch().cat(list(arrays)) if is_tensor(arrays[0]) else np.concatenate(arrays)


def repeat(row: Array, count: int) -> Array:
    """Returns so many copies of an array of one row, without copying it."""
    shape = (count, *row.shape[1:])
    return row.expand(shape) if is_tensor(row) else np.broadcast_to(row, shape)


def median(array: Array) -> Array:
    """Returns each column's median, as one row. Of two middle values it is the lower, so it is one that occurs."""
    middle = (len(array) - 1) // 2
    if len(array) == 0:
        return like(array, np.ones((1, *array.shape[1:])))
    return like(array, np.partition(to_numpy(array), middle, axis=0)[middle : middle + 1].copy())


def digest(named: Iterable[tuple[str, object]]) -> str:
    """Returns the SHA-256 of those that are arrays of numbers."""
    total = hashlib.sha256()
    for name, value in named:
        if is_dense(value) and (array := to_numpy(value)).dtype.kind in "biuf":
            total.update(f"{name} {array.dtype} {array.shape}".encode())
            total.update(np.ascontiguousarray(array).reshape(-1).data)
    return total.hexdigest()
