"""Tiny graphs and models, and a slow twin of the package's way of applying edits."""

import csv

import pytest
import torch
from torch import nn
from torch_geometric.data import Data
from torch_geometric.nn import GCNConv, GraphConv
from torch_geometric.utils import to_undirected

FEATURES = 8
QUICK = {"trials": 1, "fewest_flips": False}
FLIPS = {"attack": "greedy-flips:labels=true:queries=130:effort=0.05", "budget": 15, **QUICK}
RANDOM = {"attack": "dice", "budget": 15, **QUICK}


def with_masks(data):
    part = torch.arange(data.num_nodes) // 10 % 5
    data.train_mask, data.val_mask, data.test_mask = part < 2, part == 2, part > 2
    return data


def citations(nodes=150):
    """Three classes, and edges that run both ways between near nodes of one class."""
    draw = torch.Generator().manual_seed(0)
    y = torch.arange(nodes) % 3
    sources = torch.arange(nodes).repeat(2)
    targets = (sources + 3 * torch.randint(1, 6, sources.shape, generator=draw)) % nodes
    x = torch.randn(nodes, FEATURES, generator=draw) + 1.5 * torch.eye(FEATURES)[y]
    return with_masks(Data(x=x, edge_index=to_undirected(torch.stack([sources, targets])), y=y))


def payments(nodes=250):
    """One fraud in five, and weighted transfers with directions, repeats and loops. Frauds mostly pay frauds."""
    draw = torch.Generator().manual_seed(0)
    y = (torch.arange(nodes) % 5 == 0).long()
    payers = torch.arange(nodes).repeat(2)
    ends = torch.stack([payers, (payers + 5 * torch.randint(0, 6, payers.shape, generator=draw)) % nodes])
    x = torch.randn(nodes, FEATURES, generator=draw) + 0.7 * y[:, None]
    return with_masks(Data(x=x, edge_index=ends, edge_weight=0.5 + torch.rand(len(payers), generator=draw), y=y))


class Net(nn.Module):
    def __init__(self, classes=3, **settings):
        super().__init__()
        self.first, self.second = GCNConv(FEATURES, 8, **settings), GCNConv(8, classes, **settings)
        self.norm, self.drop = nn.BatchNorm1d(8), nn.Dropout(0.2)

    def forward(self, x, edge_index):
        return self.second(self.drop(self.norm(self.first(x, edge_index)).relu()), edge_index)


class Flow(nn.Module):
    """One logit, from the payees of a node and the amounts."""

    def __init__(self):
        super().__init__()
        self.paid = GraphConv(FEATURES, 1, aggr="mean")

    def forward(self, x, edge_index, amounts):
        return self.paid(x, edge_index.flip(0), amounts).squeeze(1)


def run(model, data):
    return model(data.x, data.edge_index, *([] if data.edge_weight is None else [data.edge_weight]))


def fit(data, build=Net, epochs=40):
    torch.manual_seed(0)
    model = build()
    optimiser = torch.optim.Adam(model.parameters(), 0.05)
    for _ in range(epochs):
        optimiser.zero_grad()
        output, y = run(model, data)[data.train_mask], data.y[data.train_mask]
        binary = output.ndim == 1
        loss = nn.BCEWithLogitsLoss()(output, y.float()) if binary else nn.CrossEntropyLoss()(output, y)
        loss.backward()
        optimiser.step()
    return model.eval()


def accuracy(output, data):
    return share((output.argmax(1) == data.y)[data.test_mask])


def recall(flagged, data):
    return share(flagged[data.test_mask & (data.y == 1)])


def share(hits):
    """Exact to the node, but for the rounding of results.csv."""
    return pytest.approx(hits.double().mean().item(), abs=1e-9)


def replayed(data, file, new_weight=None):
    """Applies saved edits one by one, as the guide describes them."""
    given = [tuple(edge) for edge in data.edge_index.T.tolist()]
    both_ways = set(given) == {(v, u) for u, v in given}
    weights = torch.ones(len(given)) if data.edge_weight is None else data.edge_weight
    new_weight = new_weight or weights.median().item()
    edges, rows, fakes = list(zip(given, weights.tolist(), strict=True)), list(data.x.clone()), {}
    with open(file) as lines:
        for edit in csv.DictReader(lines):
            if edit["edit"] == "add_node":
                fakes[edit["source"]] = len(rows)
                rows.append(torch.zeros(data.num_features))
            u, v = (fakes.get(end) or int(end or -1) for end in (edit["source"], edit["target"]))
            for column, value in (pair.split(":") for pair in edit["features"].split()):
                rows[u][int(column)] = float(value)
            if edit["edit"] == "add_edge":
                edges += [((u, v), new_weight), ((v, u), new_weight)][: 1 + both_ways]
            elif edit["edit"] == "remove_edge":
                edges = [(edge, weight) for edge, weight in edges if set(edge) != {u, v}]
    return Data(
        x=torch.stack(rows),
        edge_index=torch.tensor([edge for edge, _ in edges]).T,
        edge_weight=None if data.edge_weight is None else torch.tensor([weight for _, weight in edges]),
        y=nn.functional.pad(data.y, (0, len(fakes)), value=-1),
        test_mask=nn.functional.pad(data.test_mask, (0, len(fakes))),
    )


def figure(audit, metric, **columns):
    """The one value of a metric in the rows that match."""
    results = audit.results
    for column, value in {"metric": metric, **columns}.items():
        results = results[results[column] == value]
    return results["value"].item()
