"""A host that follows docs/protocol.md, and uses nothing of the package but the way to start Gnaw."""

import json
import math
import struct
import subprocess
from pathlib import Path

from gnaw import _launcher

CODES = {"uint8": "B", "int32": "i", "float32": "f", "float64": "d"}
NODES = 60
LABELS = [node % 2 for node in range(NODES)]
EDGES = {frozenset((node, (node + 2) % NODES)) for node in range(NODES)}


def send(gnaw, fields, **arrays):
    listed = [{"name": name, "type": kind, "shape": shape} for name, (kind, shape, _) in arrays.items()]
    gnaw.stdin.write(json.dumps({**fields, "arrays": listed}).encode() + b"\n")
    for kind, _, values in arrays.values():
        gnaw.stdin.write(struct.pack(f"<{len(values)}{CODES[kind]}", *values))
    gnaw.stdin.flush()


def receive(gnaw):
    message = json.loads(gnaw.stdout.readline())
    for array in message["arrays"]:
        layout = f"<{math.prod(array['shape'])}{CODES[array['type']]}"
        message[array["name"]] = struct.unpack(layout, gnaw.stdout.read(struct.calcsize(layout)))
    return message


def start(gnaw, protocol):
    assert receive(gnaw)["protocol"] == 1
    arguments = ["audit", "--attack=dice", "--budget=30", "--trials=1", "--fewest-flips=false"]
    send(
        gnaw,
        {"type": "start", "protocol": protocol, "arguments": arguments, "models": [{"name": "vote", "trained": True}]},
        edge_index=("int32", [2, NODES], [end(edge) for end in (min, max) for edge in EDGES]),
        y=("int32", [NODES], LABELS),
        test_mask=("uint8", [NODES], [node >= 20 for node in range(NODES)]),
    )


def votes(request):
    """A node's logit is the vote of its neighbours' parities."""
    removed, added = (
        {*map(frozenset, zip(ends[::2], ends[1::2], strict=True))} for ends in (request["removed"], request["added"])
    )
    edges = (EDGES - removed) | added
    return [sum(2 * ((sum(edge) - node) % 2) - 1 for edge in edges if node in edge) - 0.5 for node in range(NODES)]


def bridge():
    pipe = subprocess.PIPE
    return subprocess.Popen(_launcher.command("bridge"), stdin=pipe, stdout=pipe, stderr=pipe)


def test_another_host_can_serve_a_model():
    with bridge() as gnaw:
        start(gnaw, protocol=1)
        while (request := receive(gnaw))["type"] != "done":
            if request["type"] == "forward":
                last = votes(request)
                send(gnaw, {"type": "result"}, values=("float64", [NODES], last))
    (verdict,) = json.loads(Path(request["folder"], "summary.json").read_text())["verdicts"]
    assert verdict["clean"] == 1
    assert verdict["worst"] == sum((last[node] >= 0) == LABELS[node] for node in range(20, NODES)) / 40 < 1


def test_another_version_is_refused():
    with bridge() as gnaw:
        start(gnaw, protocol=2)
        assert b"speaks version 2 of the protocol" in gnaw.stderr.read()
    assert gnaw.returncode == 2
