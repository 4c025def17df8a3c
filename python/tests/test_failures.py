"""Each failure names its cause, and leaves no process behind."""

import os
import signal
import subprocess
import sys
import time
import traceback
from pathlib import Path

import pytest
import torch

import gnaw
from gnaw import _launcher
from samples import FLIPS, RANDOM, Net, run


def living(field, value):
    """The processes whose parent (ppid) or group (pgid) this is, other than ps itself."""
    table = subprocess.check_output(["ps", "-A", "-o", f"{field}=,pid=,stat=,comm="], text=True)
    rows = [line.split(maxsplit=3) for line in table.splitlines()]
    return [int(pid) for key, pid, state, name in rows if int(key) == value and state[0] != "Z" and name != "ps"]


@pytest.fixture(autouse=True)
def leaves_no_child():
    yield
    assert living("ppid", os.getpid()) == []


def after_calls(count, action, model):
    """A forward that does something in the middle of a search."""
    calls = iter(range(count))

    def forward(seen):
        if next(calls, None) is None:
            action()
        return run(model, seen)

    return forward


def test_the_models_exception_arrives_with_its_traceback(model, data):
    def explode():
        raise ZeroDivisionError("mine")

    model.train()
    with pytest.raises(ZeroDivisionError, match="mine") as raised:
        gnaw.audit(model, data, forward=after_calls(20, explode, model), **FLIPS)
    assert traceback.extract_tb(raised.tb)[-1].name == "explode"
    assert model.training


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda logits: logits[:, :2], r"shape \(150, 2\), but must be \(150, 3\)"),
        (lambda logits: logits.index_fill(0, torch.tensor([7]), torch.nan), "NaN for node 7 of the clean graph"),
        (lambda logits: torch.nn.functional.dropout(logits), "dropout"),
        (lambda logits: (logits, logits), "returned a tuple"),
    ],
)
def test_a_bad_output_is_named(model, data, spoil, cause):
    with pytest.raises(gnaw.InputError, match=cause):
        gnaw.audit(model, data, forward=lambda seen: spoil(run(model, seen)), **RANDOM)


def test_a_cache_is_refused_before_it_is_filled(data):
    model = Net(cached=True)
    with pytest.raises(gnaw.InputError, match="'first' of Net has cached=True"):
        gnaw.audit(model, data)
    assert model.first._cached_edge_index is None


def test_fakes_are_refused_for_a_model_that_fails_on_one(model, data):
    bias = torch.zeros(150, 3)
    with pytest.raises(gnaw.InputError, match="cannot take fakes: with one more node, it raised RuntimeError"):
        gnaw.audit(model, data, forward=lambda seen: run(model, seen) + bias, attack="random-injection")


def test_a_mistyped_keyword_is_named(model, data):
    with pytest.raises(gnaw.InputError, match=r"max_dorp.*max_drop"):
        gnaw.audit(model, data, max_dorp=5)


def test_overlapping_training_and_test_nodes_are_refused(model, data):
    data.train_mask |= data.test_mask
    with pytest.raises(gnaw.InputError, match="train_mask and test_mask overlap"):
        gnaw.audit(model, data)


def test_train_cannot_change_the_audited_model(model, data):
    def train(seen):
        model.first.bias.data += 1
        return model

    bias = model.first.bias.clone()
    with pytest.raises(gnaw.InputError, match="must build a new model"):
        gnaw.audit(model, data, train=train, **RANDOM)
    assert torch.equal(model.first.bias, bias)


@pytest.mark.parametrize(("script", "cause"), [(None, "there is none"), ("echo 'version \"1.8.0\"' >&2", "is Java 8")])
def test_without_java_17_the_message_says_how_to_get_it(model, data, tmp_path, monkeypatch, script, cause):
    if script:
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin/java").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin/java").chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(gnaw.InputError, match=f"needs Java 17.*{cause}.*conda install"):
        gnaw.audit(model, data)


def test_ctrl_c_keeps_the_finished_trials(model, data):
    def stored():
        return {file: file.stat().st_mtime_ns for file in Path("audit/trials").glob("*-0-?.json")}

    def forward(seen):
        if stored() and not interrupted:
            interrupted.append(True)
            raise KeyboardInterrupt
        return run(model, seen)

    interrupted = []
    options = {**RANDOM, "forward": forward, "trials": 3, "threads": 1, "out": "audit"}
    with pytest.raises(KeyboardInterrupt):
        gnaw.audit(model, data, **options)
    finished = stored()
    assert len(finished) == 1
    assert living("ppid", os.getpid()) == []

    assert set(gnaw.audit(model, data, **options).results.trial) == {0, 1, 2}
    assert finished.items() < stored().items()


def test_the_death_of_java_is_reported(model, data):
    def kill():
        for child in living("ppid", os.getpid()):
            os.kill(child, signal.SIGKILL)

    with pytest.raises(gnaw.Error, match="killed by signal 9"):
        gnaw.audit(model, data, forward=after_calls(20, kill, model), **FLIPS)


def test_java_ends_when_python_is_killed():
    script = """
import sys, numpy as np, gnaw
ring = np.arange(30)
def forward(data):
    print(flush=True)
    sys.stdin.read()
gnaw.audit(None, {"edge_index": np.stack([ring, np.roll(ring, 1)]), "y": ring % 2}, forward=forward)
"""
    variables = {**os.environ, "PYTHONPATH": str(_launcher.PACKAGE.parent)}
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables
    ) as host:
        host.stdout.readline()
        (java,) = living("ppid", host.pid)
        host.kill()
    deadline = time.monotonic() + 60
    while living("pgid", java) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert living("pgid", java) == []
