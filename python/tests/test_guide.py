"""Runs the code of docs/python.md."""

import copy
import re
import runpy

import torch

from gnaw import _launcher


def test_the_guide_runs():
    guide = (_launcher.CHECKOUT / "docs" / "python.md").read_text("utf-8")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", guide, re.DOTALL):
        exec(block, names)
    names["test_robustness"]()

    data, hardened = names["data"], names["hardened"]
    assert isinstance(hardened, torch.nn.Module)
    saved = runpy.run_path(str(hardened.audit.folder / "model.py"))["load"]()
    for twin in saved, copy.deepcopy(hardened):
        assert torch.equal(twin(data.x, data.edge_index), names["logits"])
    assert (names["logits"].argmax(1) == data.y).double().mean() > 0.6
