"""The models and graphs that the benchmarks run on, which are not in this repository."""

import os
import sys
from importlib import import_module
from pathlib import Path

import torch


def load_zoo():
    folder = Path(os.environ.get("GNAW_SHARED", Path(__file__).resolve().parents[3] / "shared"), "zoo")
    if not folder.is_dir():
        sys.exit(f"{folder} is missing; GNAW_SHARED names the folder that holds it")
    sys.path.insert(0, str(folder))
    return import_module("zoo")


@torch.no_grad()
def headline(model, data):
    """The test accuracy or, for a model with one logit, the share of the test frauds that it catches."""
    output = model(data.x, data.edge_index, *([] if data.edge_weight is None else [data.edge_weight]))
    if output.numel() == data.num_nodes:
        return (output.flatten() >= 0)[data.test_mask & (data.y == 1)].double().mean().item()
    return (output.argmax(1) == data.y)[data.test_mask].double().mean().item()
