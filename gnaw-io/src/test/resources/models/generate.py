"""Writes the small model files in this folder with PyTorch Geometric, and their logits into graph.npz."""

import argparse
import collections
import dataclasses
import datetime
import decimal
import enum
import functools
import pathlib
import types
import uuid

import numpy as np
import scipy.sparse as sp
import torch
import torch.nn.functional as F
from safetensors.torch import save_file
from torch import nn
from torch_geometric import nn as pyg
from torch_geometric.data import Data
from torch_geometric.transforms import NormalizeFeatures
from torch_geometric.utils import remove_self_loops, to_scipy_sparse_matrix, to_undirected

NODES, FEATURES, CLASSES = 30, 9, 3
HERE = pathlib.Path(__file__).parent

torch.manual_seed(0)
x = torch.rand(NODES, FEATURES) * (torch.rand(NODES, FEATURES) < 0.5)
edges = to_undirected(remove_self_loops(torch.randint(NODES - 1, (2, 45)))[0])  # The last node has no edge.
arrays = {"labels": np.arange(NODES) % CLASSES}
for prefix, matrix in ("adj_", to_scipy_sparse_matrix(edges, num_nodes=NODES)), ("attr_", x.numpy()):
    csr = sp.csr_matrix(matrix)
    arrays.update({prefix + part: getattr(csr, part) for part in ("data", "indices", "indptr", "shape")})


class Stack(nn.Module):
    """Runs the layers in the order given, but declares them in alphabetical order."""

    def __init__(self, act=F.relu, then=None, **layers):
        super().__init__()
        self.act, self.then, self.order = act, then, list(layers)
        for name in sorted(layers):
            self.add_module(name, layers[name])

    def forward(self, h, edge_index):
        for i, layer in enumerate(getattr(self, name) for name in self.order):
            h = self.act(h) if i else h
            h = layer(h) if isinstance(layer, nn.Linear) else layer(h, edge_index)
        return self.then(h, edge_index) if self.then else h


def save(name, model, wrap=lambda state: state, features=x, dtype=torch.float32, **options):
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.add_(0.3 * torch.randn_like(parameter))
        state = wrap(model.to(dtype).state_dict())
        if name.endswith(".safetensors"):
            save_file(state, HERE / name)
        else:
            torch.save(state, HERE / name, **options)
        arrays[name] = model.double().eval()(features.double(), edges).float().numpy()


def renamed(*pairs):
    def wrap(state):
        result = collections.OrderedDict()
        for key, value in state.items():
            for new in [key.replace(old, new) for old, new in pairs if old in key] or [key]:
                result[new] = value
        return result

    return wrap


def checkpoint(state):
    optimiser = torch.optim.Adam([weight := nn.Parameter(torch.ones(2))])
    weight.grad = torch.ones(2)
    optimiser.step()
    return {
        "epoch": 7,
        "accuracy": np.float64(0.8),
        "history": np.arange(3),
        "args": argparse.Namespace(device=torch.device("cpu"), out=pathlib.Path("runs"), tags={"a"}),
        "optimizer": optimiser.state_dict(),
        "run": [{"model": {"module._orig_mod." + key: nn.Parameter(value) for key, value in state.items()}}],
    }


def views(state):
    """Every tensor is a transposed, strided view into one storage."""
    storage, used, result = torch.zeros(1000), 3, {}
    for key, value in state.items():
        result[key] = storage[used : used + 2 * value.numel() : 2].view(value.t().shape).t().copy_(value)
        used += 2 * value.numel()
    return result


def gcn(**options):
    return Stack(conv1=pyg.GCNConv(FEATURES, 5, **options), conv2=pyg.GCNConv(5, CLASSES, **options))


def gat(**options):
    last = pyg.GATConv(8, CLASSES, heads=3, concat=False, **options)
    return Stack(F.elu, conv1=pyg.GATConv(FEATURES, 4, heads=2, **options), conv2=last)


def mlp(act, then=None):
    return Stack(act, then, fc1=nn.Linear(FEATURES, 6), fc2=nn.Linear(6, CLASSES))


save("checkpoint.pt", gcn(), checkpoint)
save("protocol4.pt", gcn(), checkpoint, pickle_protocol=4)
save("views.pt", gcn(), views)
save("double.pt", gcn(), dtype=torch.float64)
save("half.pt", gcn(), dtype=torch.float16)
save("bfloat.safetensors", gcn(), dtype=torch.bfloat16)
save("no-bias.pt", gcn(bias=False))
save("normalised.pt", gcn(), features=NormalizeFeatures()(Data(x=x)).x)
save("one-layer.pt", pyg.GCNConv(FEATURES, CLASSES))
save("deep.safetensors", pyg.GCN(FEATURES, 4, 12, CLASSES, act="tanh"))
uneven = dict(start=(FEATURES, 7), middle=(7, 7), narrow=(7, 4), end=(4, CLASSES))
save("uneven.safetensors", Stack(F.gelu, **{name: pyg.GCNConv(*size) for name, size in uneven.items()}))
unordered = dict(start=(FEATURES, 4), one=(4, 4), two=(4, 4), end=(4, CLASSES))
save("unordered.safetensors", Stack(**{name: pyg.GCNConv(*size) for name, size in unordered.items()}))
save("gat.safetensors", gat())
save("gat-no-bias.pt", gat(bias=False, negative_slope=0.1))
save("gat-src-dst.pt", gat(), renamed(("lin.", "lin_src."), ("lin.", "lin_dst.")))
save("gat-l-r.pt", gat(), renamed(("lin.", "lin_l."), ("lin.", "lin_r."), ("_src", "_l"), ("_dst", "_r")))
save("sage.pt", pyg.GraphSAGE(FEATURES, 5, 3, CLASSES, act="leaky_relu"))
save("sage-no-root.pt", pyg.GraphSAGE(FEATURES, 5, 2, CLASSES, root_weight=False))
save("sgc.pt", Stack(conv=pyg.SGConv(FEATURES, CLASSES, K=3)), features=F.normalize(x))
save("appnp.pt", mlp(F.silu, pyg.APPNP(K=5, alpha=0.2)))
save("mlp.pt", mlp(torch.sigmoid))

# These must be refused.
save("batch-norm.pt", pyg.GCN(FEATURES, 4, 2, CLASSES, norm="batch_norm"))
save("head.pt", Stack(conv1=pyg.GCNConv(FEATURES, 4), lin=nn.Linear(4, CLASSES, bias=False)))
save("gat-v2.pt", pyg.GAT(FEATURES, 4, 2, CLASSES, v2=True))
save("gat-bipartite.pt", pyg.GATConv((FEATURES, FEATURES), CLASSES))
save("sage-max.pt", pyg.GraphSAGE(FEATURES, 5, 2, CLASSES, aggr="max"))
save("two-models.pt", gcn(), lambda state: {"model": state, "ema": dict(state)})
save("whole.pt", gcn(), lambda state: nn.Linear(FEATURES, CLASSES))
save("legacy.pt", gcn(), _use_new_zipfile_serialization=False)

# One output for two classes.
save("binary-gcn.pt", pyg.GCN(FEATURES, 5, 2, 1))
save("binary-gat.pt", pyg.GAT(FEATURES, 4, 2, 1, heads=2, act="elu"))
save("binary-sage.safetensors", pyg.GraphSAGE(FEATURES, 5, 2, 1))
save("binary-sgc.pt", Stack(conv=pyg.SGConv(FEATURES, 1, K=2)))
save("binary-appnp.pt", Stack(F.relu, pyg.APPNP(K=10, alpha=0.1), fc1=nn.Linear(FEATURES, 6), fc2=nn.Linear(6, 1)))


@dataclasses.dataclass
class Config:
    rate: float = 0.01


class Mode(enum.Enum):
    FULL = 1


class Options(dict):
    pass


def extras(state):
    return {
        "model": state,
        "args": types.SimpleNamespace(config=Config(), mode=Mode.FULL, options=Options(hidden=5)),
        "losses": collections.deque([0.9, torch.tensor(0.7)], maxlen=5),
        "criterion": nn.CrossEntropyLoss(torch.ones(CLASSES)),
        "criterion_state": {"inner.weight": torch.ones(CLASSES)},
        "functions": [F.relu, torch.optim.Adam, functools.partial(F.dropout, p=0.5)],
        "data": Data(x=x, adj=torch.eye(2).to_sparse()),
        "random": [np.random.RandomState(0), np.random.default_rng(0), torch.get_rng_state()[:8].clone()],
        "values": [
            datetime.datetime(2020, 1, 1, tzinfo=datetime.timezone.utc),
            decimal.Decimal(1),
            uuid.UUID(int=1),
            1j,
        ],
    }


def beside(model, **modules):
    for name, module in modules.items():
        model.add_module(name, module)
    return model


def buffers(state):
    return {**state, "steps": torch.tensor(7), "scale": torch.ones(1).bfloat16(), "adj": torch.eye(2).to_sparse()}


# Other things beside the weights.
save("extras.pt", gcn(), extras)
save("extras-protocol4.pt", gcn(), extras, pickle_protocol=4)
save("in-namespace.pt", gcn(), lambda state: types.SimpleNamespace(epoch=3, model=state))
save("idle-loss.pt", beside(gcn(), loss=nn.CrossEntropyLoss(torch.ones(CLASSES))))
save("idle-buffers.pt", gcn(), buffers)
save("idle-norm.safetensors", beside(gcn(), norm=nn.BatchNorm1d(5)))
save("idle-layer.pt", beside(gcn(), conv3=pyg.GCNConv(CLASSES, CLASSES)))
save("idle-head.pt", beside(mlp(F.relu), head=nn.Linear(6, 2)))
save("whole-and-state.pt", gcn(), lambda state: {"model": nn.Linear(FEATURES, CLASSES), "ema": state})

np.savez_compressed(HERE / "graph.npz", **arrays)
