"""Applying edits to the user's data. None of these starts Java."""

import numpy as np
import pytest
import torch
from torch_geometric.data import Data
from torch_geometric.utils import sort_edge_index

import gnaw
from gnaw import _options
from gnaw._edits import Edits
from gnaw._graph import LiveGraph
from gnaw._model import LiveModel
from samples import FEATURES, citations, payments, replayed


def edits(removed=(), added=(), fakes=0, cells=(), nodes=None):
    removed, added, cells = (np.array(pairs, np.int64).reshape(-1, 2) for pairs in (removed, added, cells))
    rows = np.full((fakes, FEATURES), 7, np.float32)
    return Edits(removed, added, rows, cells, np.full(len(cells), 9, np.float32), nodes)


@pytest.fixture
def saved(tmp_path):
    def save(data):
        u, v = data.edge_index[:, data.edge_index[0] != data.edge_index[1]][:, 3].tolist()
        file = tmp_path / "edits.csv"
        file.write_text(
            "edit,source,target,features\nadd_node,fake-1,,0:1.5 3:-2.0E-3\nadd_edge,fake-1,4,\n"
            f"remove_edge,{v},{u},\nadd_edge,100,1,\nset_features,5,,2:0.0\n"
        )
        return file

    return save


@pytest.mark.parametrize("make", [citations, payments])
def test_saved_edits_give_what_the_slow_twin_gives(make, saved):
    data = make()
    fast, slow = gnaw.apply_edits(data, saved(data)), replayed(data, saved(data))

    def edges(graph):
        weights = [1] * graph.num_edges if graph.edge_weight is None else graph.edge_weight.tolist()
        return sorted(zip(*graph.edge_index.tolist(), weights, strict=True))

    assert edges(fast) == edges(slow)
    assert all(torch.equal(fast[name], slow[name]) for name in ("x", "y", "test_mask"))


def test_a_file_for_other_data_is_refused_with_its_line(saved):
    with pytest.raises(gnaw.InputError, match="line 5"):
        gnaw.apply_edits(citations(60), saved(citations(60)))


def test_removing_a_pair_removes_its_repeats_and_keeps_loops():
    data = Data(edge_index=torch.tensor([[0, 1, 0, 1, 2], [1, 0, 1, 1, 0]]), y=torch.arange(3), num_nodes=3)
    data.edge_attr, data.edge_type = torch.arange(10.0).view(5, 2), torch.tensor([0, 0, 3, 3, 3])
    after = LiveGraph(data, {"edge_type": 1}).data(edits(removed=[(1, 0)], added=[(2, 1)]))
    assert after.edge_index.tolist() == [[1, 2, 2], [1, 0, 1]]
    assert after.edge_attr.tolist() == [[6, 7], [8, 9], [4, 5]]
    assert after.edge_type.tolist() == [3, 3, 1]


def test_edges_that_are_sorted_by_target_stay_so(data):
    data.edge_index = sort_edge_index(data.edge_index, sort_by_row=False)
    after = LiveGraph(data).data(edits(added=[(0, 70)]))
    assert after.num_edges == data.num_edges + 2
    assert after.edge_index[1].diff().min() >= 0


def test_a_part_is_the_subgraph_of_the_whole():
    data = payments()
    change = {
        "removed": [data.edge_index[:, 11].tolist()],
        "added": [(250, 5), (3, 200)],
        "fakes": 1,
        "cells": [(5, 1)],
    }
    nodes = np.r_[0:60, 250]
    part = LiveGraph(data).data(edits(**change, nodes=nodes))
    expected = LiveGraph(data).data(edits(**change)).subgraph(torch.tensor(nodes))
    assert all(torch.equal(part[name], value) for name, value in expected)


def test_one_query_leaves_no_trace_in_the_next(data):
    graph, x = LiveGraph(data), data.x.clone()
    assert graph.data(edits(fakes=2, cells=[(3, 4)])).x[3, 4] == 9
    assert torch.equal(graph.data(edits()).x, x)
    graph.data(edits()).x.zero_()
    kept = graph.data(edits()).x
    graph.data(edits(cells=[(0, 0)]))
    assert torch.equal(kept, x)
    assert torch.equal(data.x, x)


@pytest.mark.parametrize("dtype", [torch.long, torch.float, torch.bool])
def test_only_training_and_validation_labels_show(dtype):
    data = payments()
    data.y = data.y.to(dtype)
    roles = np.arange(250, dtype=np.uint8) % 4
    seen = LiveGraph(data).data(edits(fakes=1), roles)
    assert (seen.y >= 0).tolist() == [role in (1, 2) for role in roles] + [False]
    assert seen.test_mask.tolist() == [role == 3 for role in roles] + [False]


def test_the_digest_covers_directions_and_weights():
    turned, heavier = payments(), payments()
    turned.edge_index[:, 1:3] = turned.edge_index[:, 1:3].flip(0)
    heavier.edge_weight[7] += 1
    graphs = [*map(LiveGraph, (payments(), payments(), turned, heavier)), LiveGraph(payments(), new_edge=5)]
    digests = [graph.describe()["digest"] for graph in graphs]
    assert digests[0] == digests[1]
    assert len(set(digests)) == 4


@pytest.mark.parametrize(
    ("model", "columns"),
    [
        (lambda x: x, FEATURES),
        (lambda data: data.x[:, :2], 2),
        (lambda x, edge_index: x[:, : len(edge_index) + 1], 3),
        (lambda x, edge_index, amounts: x[:, : len(amounts) // 125], 4),
        (lambda x, edge_index, batch=None, edge_weight=None: x[:, : len(edge_weight) // 100], 5),
    ],
)
def test_a_model_gets_the_arguments_that_it_takes(model, columns):
    output = LiveModel("model", model, None, LiveGraph(payments())).output(edits(), np.zeros(250, np.uint8))
    assert output.shape == (250, columns)


def test_the_gradient_is_autograds_and_stays_out_of_the_weights(model, data):
    graph, change = LiveGraph(data), edits(added=[(150, 0), (151, 9)], fakes=2)
    weights = torch.randn(152, 3)
    found = LiveModel("net", model, None, graph).gradient(change, np.zeros(150, np.uint8), weights.numpy())
    assert all(weight.grad is None for weight in model.parameters())
    after = graph.data(change)
    x = after.x.clone().requires_grad_()
    (model(x, after.edge_index) * weights).sum().backward()
    assert np.array_equal(found, x.grad[150:])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"y": None}, "no y"),
        ({"edge_index": torch.zeros(5, 3, dtype=torch.long)}, r"shape \(2, edges\)"),
        ({"edge_weight": torch.ones(3)}, "edge_weight must have a row for each"),
        ({"x": torch.eye(150).to_sparse()}, "x must be a dense"),
    ],
)
def test_bad_data_is_named(model, data, change, cause):
    with pytest.raises(gnaw.InputError, match=cause):
        gnaw.audit(model, {**data.to_dict(), **change})


def test_keywords_become_options_and_back(tmp_path):
    options = {"budget": ["1%", 5], "target_nodes": torch.tensor([4, 2]), "force": True, "out": None, "positive": True}
    assert _options.arguments(options, tmp_path) == ["--budget=1%,5", "--target-nodes=4,2", "--force", "--positive=1"]
    assert _options.texts(torch.tensor([False, True, True])) == _options.texts({2, 1}) == ["1", "2"]
    assert _options.as_keywords("a--b: add --force, or --max-drop") == "a--b: add force=True, or max_drop="
