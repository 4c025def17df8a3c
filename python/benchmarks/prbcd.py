"""Sets Gnaw beside PyG's PRBCDAttack on one GCN, and measures what the bridge adds to a forward pass.

Both hold the model, know the true labels, and may flip 5% of Cora's edges. Gnaw's time includes starting Java and
writing the report.
"""

import statistics
import time
from itertools import pairwise
from tempfile import TemporaryDirectory

import torch
from shared import headline, load_zoo
from torch_geometric.contrib.nn import PRBCDAttack
from torch_geometric.nn import GCN

import gnaw


def trained(data):
    model = GCN(data.num_features, 16, num_layers=2, out_channels=7, dropout=0.5)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=5e-4)
    for _ in range(200):
        optimiser.zero_grad()
        logits = model(data.x, data.edge_index)
        torch.nn.functional.cross_entropy(logits[data.train_mask], data.y[data.train_mask]).backward()
        optimiser.step()
    return model.eval()


def with_prbcd(model, data, budget):
    attack = PRBCDAttack(model, block_size=250_000, lr=2_000, log=False)
    attacked = data.clone()
    attacked.edge_index, _ = attack.attack(data.x, data.edge_index, data.y, budget, data.test_mask.nonzero().flatten())
    return attacked


def with_gnaw(model, data, budget):
    starts, ends = [], []
    with (
        model.register_forward_pre_hook(lambda *_: starts.append(time.perf_counter())),
        model.register_forward_hook(lambda *_: ends.append(time.perf_counter())),
        TemporaryDirectory() as out,
    ):
        options = {"attack": "greedy-flips:labels=true", "budget": budget, "trials": 1, "fewest_flips": False}
        attacked = gnaw.audit(model, data, **options, out=out).attacked()
    calls = list(zip(starts, ends, strict=True))
    inside = statistics.median(end - start for start, end in calls)
    # Each gap holds both sides of the bridge and the search's own work, so the short ones bound the bridge best.
    gaps = statistics.quantiles([start - end for (_, end), (start, _) in pairwise(calls)], n=10)
    print(
        f"{len(calls)} passes, with a median of {1e3 * inside:.2f} ms in the model. Between passes: "
        f"{1e3 * gaps[0]:.2f} ms at the first decile, {1e3 * gaps[4]:.2f} ms at the median"
    )
    return attacked


def main():
    torch.manual_seed(0)
    data = load_zoo().cora()
    model, budget = trained(data), data.num_edges // 2 // 20
    print(f"Clean accuracy {headline(model, data):.1%}; {budget} flips; {torch.get_num_threads()} threads")
    for name, attack in {"Gnaw": with_gnaw, "PRBCDAttack": with_prbcd}.items():
        start = time.perf_counter()
        attacked = attack(model, data, budget)
        print(f"{name}: {headline(model, attacked):.1%} after {time.perf_counter() - start:.1f} s", flush=True)


if __name__ == "__main__":
    main()
