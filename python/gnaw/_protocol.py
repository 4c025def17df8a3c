"""The messages of docs/protocol.md: one line of JSON, and then the bytes of the arrays that it lists."""

import json
from typing import IO, Any

import numpy as np

VERSION = 1

Message = dict[str, Any]


def write(stream: IO[bytes], message: Message) -> None:
    arrays = {name: value for name, value in message.items() if isinstance(value, np.ndarray)}
    header = {name: value for name, value in message.items() if name not in arrays}
    header["arrays"] = [{"name": name, "type": a.dtype.name, "shape": a.shape} for name, a in arrays.items()]
    stream.write(json.dumps(header).encode() + b"\n")
    for array in arrays.values():
        stream.write(np.ascontiguousarray(array, array.dtype.newbyteorder("<")).reshape(-1).data)
    stream.flush()


def read(stream: IO[bytes]) -> Message:
    """Returns the next message, or raises EOFError."""
    line = stream.readline()
    # Java prints its own logs and warnings to standard output.
    while line and not line.startswith(b'{"'):
        line = stream.readline()
    if not line.endswith(b"\n"):
        raise EOFError
    message: Message = json.loads(line)
    for entry in message.pop("arrays"):
        array = np.empty(entry["shape"], np.dtype(entry["type"]).newbyteorder("<"))
        content = stream.read(array.nbytes)
        if len(content) < array.nbytes:
            raise EOFError
        array.reshape(-1)[:] = np.frombuffer(content, array.dtype)
        message[entry["name"]] = array
    return message
