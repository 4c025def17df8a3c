"""Whole audits, whose figures PyTorch must reproduce."""

import copy
import functools
import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
import torch

import gnaw
from gnaw import _launcher
from samples import FLIPS, QUICK, RANDOM, Flow, accuracy, citations, figure, fit, payments, recall, replayed, run

FAKES = "greedy-injection:labels=true:access=victim:queries=40"


def saved_edits(audit, attack):
    (file,) = (audit.folder / "graphs").glob(f"*{attack}*.csv")
    return file


def test_flips_and_fakes_do_harm_that_pytorch_reproduces_and_leave_no_trace(model, data, capsys):
    model.train().norm.eval()
    weights, original, calls = copy.deepcopy(model.state_dict()), data.clone(), set()

    def forward(seen):
        print('{"type": "result"}')
        calls.add((threading.get_ident(), model.training, bool((seen.y[seen.test_mask] >= 0).any())))
        tracked.add(seen.x.requires_grad)
        return run(model, seen).log_softmax(1)

    tracked = set()
    options = {**FLIPS, "attack": [FLIPS["attack"], FAKES], "save_graphs": True, "progress": True}
    with torch.inference_mode():
        audit = gnaw.audit(model, data, forward=forward, **options)

    assert calls == {(threading.get_ident(), False, False)}
    assert tracked == {False, True}
    assert (model.training, model.norm.training, model.drop.training) == (True, False, True)
    assert all(torch.equal(value, weights[name]) for name, value in model.state_dict().items())
    assert all(torch.equal(value, data[name]) for name, value in original)
    assert "100%" in capsys.readouterr().err

    model.eval()
    clean = figure(audit, "accuracy", attack="none")
    assert clean == accuracy(run(model, data), data)
    for attack in options["attack"]:
        reported = figure(audit, "accuracy", attack=attack)
        assert reported < clean - 0.1
        for attacked in audit.attacked(attack), replayed(data, saved_edits(audit, attack.split(":")[0])):
            assert accuracy(run(model, attacked), attacked) == reported

    assert audit.summary["verdicts"][0]["verdict"] in str(audit)
    assert "&lt;html" in audit._repr_html_()
    assert len(audit.nodes) == data.test_mask.sum()
    with pytest.raises(gnaw.InputError, match="these ran: greedy-flips"):
        audit.attacked(budget="1%")


def test_frauds_hide_from_a_directed_model_whatever_kind_of_output_it_gives():
    data = payments()
    model = fit(data, Flow)
    kinds = {
        "logit": lambda z: z[:, None],
        "probability": torch.sigmoid,
        "logarithm": torch.nn.functional.logsigmoid,
        "columns": lambda z: torch.stack([-z / 2, z / 2], 1).double().softmax(1).numpy(),
    }
    forwards = {name: lambda seen, kind=kind: kind(run(model, seen)) for name, kind in kinds.items()}
    frauds = data.test_mask & (data.y == 1)
    audit = gnaw.audit(
        None,
        data,
        forward=forwards,
        attack="greedy-flips:queries=70:effort=0.05",
        budget="1/node",
        controlled=frauds,
        new_edge=4,
        save_graphs=True,
        **QUICK,
    )
    for name, verdict in zip(kinds, audit.summary["verdicts"], strict=True):
        attacked = replayed(data, saved_edits(audit, name), new_weight=4)
        assert verdict["clean"] == recall(run(model, data) >= 0, data)
        assert recall(run(model, attacked) >= 0, attacked) == verdict["worst"] < verdict["clean"] - 0.2
        assert torch.equal(audit.attacked(victim=name).edge_weight, attacked.edge_weight)

    replay = gnaw.audit(model, data, replay=saved_edits(audit, "logit"), new_edge=4, **QUICK)
    assert replay.summary["verdicts"][0]["worst"] == audit.summary["verdicts"][0]["worst"]


def test_probabilities_at_the_threshold_are_caught_as_numpy_has_it():
    data = SimpleNamespace(**{name: value.numpy() for name, value in payments()})
    steps = np.arange(250) // 5 % 3 - 1

    def scores(dtype, columns):
        p = np.nextafter(dtype(0.3), (0.3 + steps).astype(dtype))
        return lambda seen: np.stack([1 - p, p], 1)[:, -columns:]

    forwards = {f"{dtype.__name__}-{n}": scores(dtype, n) for dtype in (np.float32, np.float64) for n in (1, 2)}
    audit = gnaw.audit(None, data, forward=forwards, threshold=0.3, **RANDOM)
    for name, forward in forwards.items():
        caught = (forward(data)[:, -1] >= 0.3)[data.test_mask & (data.y == 1)].mean()
        assert 0 < figure(audit, "recall", victim=name, attack="none") == caught < 1


def test_changed_features_are_reproduced_and_odd_masks_are_mended():
    data = payments()
    model = fit(data, Flow)
    data.y[-25:] = 2
    data.val_mask |= data.test_mask
    data.kind = torch.arange(250) % 2
    audit = gnaw.audit(
        model,
        data,
        attack="greedy-features:queries=30",
        feature_names=list("abcdefgh"),
        class_names=["honest", "fraud"],
        mutable_columns=["a", "b", "c"],
        unlabelled=2,
        kind_column="kind",
        **QUICK,
    )
    attacked, (verdict,) = audit.attacked(), audit.summary["verdicts"]
    assert verdict["positive"] == "fraud"
    assert recall(run(model, attacked) >= 0, attacked) == verdict["worst"] < verdict["clean"]
    assert torch.equal(attacked.x[:, 3:], data.x[:, 3:])
    assert any("out of val_mask" in note for note in audit.notes)


def test_without_masks_no_gate_passes(model, data):
    del data.train_mask, data.val_mask, data.test_mask
    with pytest.raises(AssertionError, match="own training nodes"):
        gnaw.assert_robust(model, data, max_drop=100, **RANDOM)


def test_several_models_are_ranked_and_aimed_at(model, data):
    targets = data.test_mask.nonzero()[:2]
    options = {**QUICK, "attack": ["dice", "random-flips"], "target_nodes": targets}
    audit = gnaw.audit([fit(data, epochs=1), model], data, **options)
    assert list(audit.verdicts.victim) == ["Net-1", "Net-2"]
    assert audit.verdicts.worst[0] < audit.verdicts.worst[1]
    assert set(audit.table("targets").node) == set(targets.flatten().tolist())


def test_poisoning_trains_on_the_attacked_edges_as_they_run():
    data = payments()
    model, given = fit(data, Flow), []

    def train(seen):
        given.append(seen)
        return fit(seen, Flow)

    state = torch.get_rng_state()
    audit = gnaw.audit(model, data, train=train, attack="greedy-flips:queries=70:effort=0.05", **QUICK)
    assert torch.equal(torch.get_rng_state(), state)
    attacked, (seen,) = audit.attacked(), given
    assert sorted(seen.edge_index.T.tolist()) == sorted(attacked.edge_index.T.tolist())
    assert (seen.y[data.test_mask] == -1).all()
    assert figure(audit, "recall", setting="poisoning") == recall(run(fit(seen, Flow), attacked) >= 0, attacked)


def test_inductive_training_never_sees_the_test_nodes(data):
    sizes = set()

    def train(seen):
        sizes.add((seen.num_nodes, int(seen.train_mask.sum())))
        return fit(seen, epochs=5)

    gnaw.audit(None, data, train=train, inductive=True, split="40/20/20", **RANDOM)
    assert sizes == {(120, 60)}


def test_a_model_with_an_embedding_for_each_node_gets_no_fakes(model, data):
    embedding = torch.nn.Embedding.from_pretrained(data.x)
    audit = gnaw.audit(None, data, forward=lambda seen: model(embedding.weight, seen.edge_index), budget=1, **QUICK)
    assert not audit.results.attack.str.contains("injection").any()
    assert any("Left out" in note and "one embedding for each node" in note for note in audit.notes)


@pytest.mark.parametrize("local", [True, False])
def test_on_a_large_graph_only_a_local_model_is_run_on_neighbourhoods(model, local):
    data, sizes = citations(10_000), []

    def forward(seen):
        sizes.append(seen.num_nodes)
        return run(model, seen) + (0 if local else seen.x.mean(0)[:3])

    attack = "greedy-flips:goal=targets:labels=true:queries=70:effort=0.01"
    audit = gnaw.audit(model, data, forward=forward, attack=attack, targets=3, budget=6, **QUICK)
    parts = sum(size < 10_000 for size in sizes)
    assert parts > len(sizes) / 2 if local else parts <= 5
    attacked = audit.attacked(attack)
    assert figure(audit, "accuracy", attack=attack) == accuracy(forward(attacked), attacked)
    assert figure(audit, "success_rate") > 0


def test_a_stored_study_is_shown_and_resumed_only_for_the_same_model(model, data):
    audit = functools.partial(gnaw.audit, model, data, out="audit", **RANDOM)
    first = audit()
    stored = {file: file.stat().st_mtime_ns for file in (first.folder / "trials").glob("*-0-0.json")}
    again = audit(max_drop=0)
    assert {file: file.stat().st_mtime_ns for file in stored} == stored != {}
    assert torch.equal(again.attacked().edge_index, first.attacked().edge_index)

    def command(*arguments):
        return subprocess.run(_launcher.command(*arguments), capture_output=True, text=True, check=False)

    assert first.summary["verdicts"][0]["verdict"] in command("report", "audit").stdout
    assert "needs the live model" in command("audit", "--study", "audit/study.yaml").stderr

    # This weight has no effect on the clean output.
    model.norm.num_batches_tracked += 1
    with pytest.raises(gnaw.InputError, match=r"has since changed.*force=True"):
        audit()


def test_numpy_is_all_that_the_package_imports():
    script = "import sys, gnaw; print(*{'torch', 'pandas', 'scipy'} & sys.modules.keys())"
    done = subprocess.run([sys.executable, "-c", script], cwd=_launcher.PACKAGE.parent, capture_output=True, check=True)
    assert done.stdout.strip() == b""
