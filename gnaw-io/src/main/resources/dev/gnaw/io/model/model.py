# Written by gnaw harden. It needs only PyTorch, and model.safetensors beside it.
"""The hardened model as a torch.nn.Module.

    model = load()
    logits = model(x, edge_index)       # a row for each node, and a column for each of model.classes
    x = model.encode(table)             # from the columns of a table, such as a pandas DataFrame

x holds the features as Gnaw read them, in your own units; the model rescales them as in its training. It is None for a
graph without features. Edges count as undirected, and loops and repeats are dropped.
"""

import json
import math
import struct
from pathlib import Path

import torch
import torch.nn.functional as F

# With a class to catch: its column, and the least log-odds of it that the audit flagged.
POSITIVE, THRESHOLD = None, None


def load(path=None):
    """Returns the model, in evaluation mode."""
    data = bytearray(Path(path or Path(__file__).with_name("model.safetensors")).read_bytes())
    start = 8 + struct.unpack_from("<Q", data)[0]
    header = json.loads(data[8:start])
    metadata = header.pop("__metadata__")
    weights = {}
    for name, entry in header.items():
        first, last = (start + offset for offset in entry["data_offsets"])
        weights[name] = torch.frombuffer(data[first:last], dtype=torch.float32).reshape(entry["shape"]).clone()
    return Hardened(weights, metadata).eval()


class Edges:
    """Each edge of a simple undirected graph, once in each direction."""

    def __init__(self, edge_index, nodes):
        u, v = edge_index.long()[:, edge_index[0] != edge_index[1]]
        pairs = torch.cat([u * nodes + v, v * nodes + u]).unique()
        self.target, self.source = pairs // nodes, pairs % nodes
        self.degree = torch.bincount(self.target, minlength=nodes).unsqueeze(1)

    def total(self, values):
        return values.new_zeros(len(self.degree), values.shape[1]).index_add(0, self.target, values)

    def sum(self, x):
        return self.total(x[self.source])

    def convolve(self, x):
        scale = (self.degree + 1).to(x.dtype).rsqrt()
        return scale * (scale * x + self.sum(scale * x))

    def largest(self, x, ranks):
        """Each channel's few largest values among each node's neighbours, and 0 for any that it lacks."""
        values, order = x[self.source].sort(dim=0, descending=True)
        values = values.gather(0, self.target[order].argsort(dim=0, stable=True))
        first = self.degree.cumsum(0) - self.degree
        rank = torch.arange(ranks, device=x.device)
        return F.pad(values, (0, 0, 0, 1))[torch.where(rank < self.degree, first + rank, -1)].transpose(1, 2)


class Hardened(torch.nn.Module):
    def __init__(self, weights, metadata):
        super().__init__()
        self.kind, *settings = metadata["gnaw_victim"].split(":")
        self.settings = dict(setting.split("=") for setting in settings)
        self.classes = json.loads(metadata["gnaw_classes"])
        self.weights = torch.nn.ParameterDict({name.replace(".", "/"): value for name, value in weights.items()})
        encoding = json.loads(metadata["gnaw_encoding"] or "{}")
        self.parts = encoding.get("parts", [])
        self.register_buffer("mean", torch.zeros(int(metadata["gnaw_features"])))
        self.register_buffer("factor", torch.ones(len(self.mean)))
        for scale in encoding.get("scales", []):
            self.mean[scale["feature"]], self.factor[scale["feature"]] = scale["mean"], scale["factor"]

    def encode(self, table=None, matrix=None):
        """Returns x for a table's columns, after any matrix of features that the model was also trained on."""
        blocks = [matrix if part["kind"] == "MATRIX" else encoded(table[part["column"]], part) for part in self.parts]
        return torch.cat([torch.as_tensor(block, dtype=torch.float32) for block in blocks or [matrix]], dim=1)

    def flagged(self, x, edge_index):
        """Returns whether each node is flagged as the class to catch, at the audit's threshold."""
        if POSITIVE is None:
            raise ValueError("this model was hardened with no class to catch; take the argmax of its logits")
        logits = self(x, edge_index)
        others = torch.cat([logits[:, :POSITIVE], logits[:, POSITIVE + 1 :]], dim=1)
        return logits[:, POSITIVE] - others.logsumexp(1) >= THRESHOLD

    def forward(self, x, edge_index):
        if x is None:
            x = torch.sparse.spdiags(torch.ones(len(self.mean)), torch.tensor(0), (len(self.mean),) * 2).to(self.mean)
        else:
            x = NORMALISATIONS[self.settings["normalize"]]((x - self.mean) * self.factor)
        return getattr(self, self.kind)(x, Edges(edge_index, x.shape[0]))

    def linear(self, name, x):
        return x @ self.weights[name + "/weight"].T + self.weights.get(name + "/bias", 0)

    def stack(self, x, layer):
        for number in range(1, int(self.settings["layers"]) + 1):
            x = layer(number, x if number == 1 else ACTIVATIONS[self.settings["activation"]](x))
        return x

    def gcn(self, x, edges):
        return self.stack(
            x, lambda n, h: edges.convolve(self.linear(f"conv{n}/lin", h)) + self.weights.get(f"conv{n}/bias", 0)
        )

    def sage(self, x, edges):
        def layer(n, h):
            mean = edges.sum(h @ self.weights[f"conv{n}/lin_l/weight"].T) / edges.degree.clamp(min=1)
            return mean + self.weights[f"conv{n}/lin_l/bias"] + self.linear(f"conv{n}/lin_r", h)

        return self.stack(x, layer)

    def mlp(self, x, edges):
        return self.stack(x, lambda n, h: self.linear(f"lin{n}", h))

    student = mlp

    def appnp(self, x, edges):
        alpha = float(self.settings["alpha"])
        own = logits = self.mlp(x, edges)
        for _ in range(int(self.settings["hops"])):
            logits = (1 - alpha) * edges.convolve(logits) + alpha * own
        return logits

    def votes(self, x, edges):
        own = self.mlp(x, edges)
        return float(self.settings["trust"]) * own + edges.sum((float(self.settings["sharpness"]) * own).softmax(1))

    def rung(self, x, edges):
        gamma, pull = float(self.settings["gamma"]), float(self.settings["lambda"])
        own = logits = self.mlp(x, edges)
        size = (edges.degree + 1).to(own.dtype)
        for _ in range(int(self.settings["hops"])):
            scaled = logits / size.sqrt()
            z = ((scaled[edges.source] - scaled[edges.target]).square().sum(1, keepdim=True) + 0.01).sqrt()
            weight = (0.5 / z - 0.5 / gamma).clamp(min=0)
            heard = edges.total(weight * scaled[edges.source]) / size.sqrt()
            logits = (heard + pull * own) / (edges.total(weight) / size + pull)
        return logits

    def monotone(self, x, edges):
        hops, channels, ranks = (int(self.settings[name]) for name in ("hops", "channels", "ranks"))
        positive = int(self.settings["rare-class"].replace("none", "1"))
        *biases, logits = self.mlp(x, edges).split([channels] * hops + [len(self.classes)], dim=1)
        rise = 0
        for hop, bias in enumerate(biases, 1):
            tail = 0.5 / (1 + (bias + rise).abs() / 8) ** 4
            signal = torch.where(bias + rise < 0, tail, 1 - tail)
            pooled = torch.cat([signal.unsqueeze(2), edges.largest(signal, ranks)], dim=2).flatten(1)
            rise = (pooled - 0.5) @ (2 * self.weights[f"mix{hop}/weight"].abs()).T
        return logits + rise * (torch.arange(len(self.classes), device=logits.device) == positive)


def encoded(cells, part):
    """One column as features: a number, a category, a vector, or the positions of the features that are 1."""
    rows = torch.zeros(len(cells), part["width"])
    places = {name: place for place, name in enumerate(part["values"])}
    for row, cell in zip(rows, cells, strict=True):
        missing = cell is None or (isinstance(cell, float) and math.isnan(cell)) or str(cell).strip() == ""
        if part["kind"] == "NUMBER":
            row[0] = part["fill"] if missing else float(TRUTHS.get(str(cell).strip().lower(), cell))
        elif missing:
            continue
        elif part["kind"] == "CATEGORY":
            name = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
            if name in places:
                row[places[name]] = 1
        else:
            numbers = torch.tensor(json.loads(cell) if isinstance(cell, str) else list(cell), dtype=torch.float32)
            if part["kind"] == "POSITIONS":
                row[numbers[numbers < len(row)].long()] = 1
            elif len(numbers) > 0:
                row[:] = numbers
    return rows


TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}
ACTIVATIONS = {
    "relu": F.relu,
    "elu": F.elu,
    "leaky-relu": F.leaky_relu,
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "gelu": F.gelu,
    "silu": F.silu,
    "none": lambda x: x,
}
NORMALISATIONS = {
    "none": lambda x: x,
    "pyg": lambda x: (x - x.min()) / (x - x.min()).sum(1, keepdim=True).clamp(min=1),
    "l1": lambda x: F.normalize(x, p=1),
    "l2": F.normalize,
    "layer": lambda x: F.layer_norm(x, x.shape[1:]),
}
