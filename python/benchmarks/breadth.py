"""Times every victim, attack and reader, and harden, on a synthetic graph and on one ten times its size.

    breadth.py [--nodes 2000] [--degree 10] [victims] [attacks] [readers] [harden] [python]

Ten times the graph should cost at most fifteen times the time. Victims and attacks are timed by the audit's own
timings.csv, which leaves out the start of Java; the rest are whole commands.
"""

import argparse
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse
import torch
from torch_geometric.data import Data
from torch_geometric.nn import GCN

import gnaw

GNAW = Path(__file__).resolve().parents[2] / "gnaw"
MOST_RATIO = 15
CSR = ("data", "indices", "indptr")
VICTIMS = "gcn,sgc,gat,sage,appnp,mlp,gnnguard,simpgcn,jaccard,soft-median,rung,student,votes"
FRAUD = ["--positive", "1", "--mutable-columns", "1,2,3"]
ONCE = ["--trials", "1", "--setting", "evasion", "--fewest-flips=false"]

# The attacks that share a budget. Each flip of metattack weighs all pairs, so it gets a fixed few.
ATTACKS = {
    "1%": "greedy-injection,greedy-injection:labels=true:access=victim,lpgia,afgsm,gnia,cluster,gani,"
    "random-injection,greedy-flips:labels=true,greedy-flips:poisoning=true,prbcd,dice",
    "50%": "pfga,pnettack,unified,fga,nettack,random-flips",
    "2": "metattack",
}
HIDING = "greedy-flips:goal=hide,greedy-injection:goal=hide,greedy-features,random-links"

Times = Iterator[tuple[str, float]]


class Workload:
    """The graphs of one size, in a folder of their own."""

    def __init__(self, folder: Path, nodes: int, degree: int):
        self.folder, self.nodes, self.degree = folder, nodes, degree

    def graph(self, *shape: str, times: int = 1) -> Path:
        file = self.folder / f"{'_'.join(shape)}_{times}.npz".lstrip("-")
        nodes = times * self.nodes
        run("generate", "--nodes", nodes, "--edges", nodes * self.degree // 2, *shape, "--seed", 7, "--out", file)
        return file

    def words(self) -> Path:
        return self.graph("--features", "500", "--classes", "6")

    def fraud(self) -> Path:
        return self.graph("--features", "16", "--classes", "2", "--dense")

    def timings(self, graph: Path, by: str, phase: str, *options: str) -> Times:
        run("audit", graph, *options, *ONCE, "--out", self.folder / "audit", "--force")
        return summed(pd.read_csv(self.folder / "audit" / "timings.csv"), by, phase)


def run(*arguments: object) -> float:
    start = time.perf_counter()
    done = subprocess.run([GNAW, *map(str, arguments)], capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    return time.perf_counter() - start


def load(archive: Path) -> tuple[scipy.sparse.csr_array, np.ndarray, np.ndarray]:
    """The adjacency matrix, the features and the labels of a generated graph."""
    arrays = np.load(archive)
    adjacency, features = (
        scipy.sparse.csr_array(tuple(arrays[f"{name}_{part}"] for part in CSR), shape=arrays[f"{name}_shape"])
        for name in ("adj", "attr")
    )
    return adjacency.astype(float), features.toarray(), arrays["labels"]


def summed(timings: pd.DataFrame, by: str, phase: str) -> Times:
    return iter(timings[timings.phase == phase].groupby(by, sort=False).seconds.sum().items())


def victims(work: Workload) -> Times:
    yield from work.timings(work.words(), "victim", "train", "--victim", VICTIMS, "--attack", "dice")
    yield from work.timings(
        work.fraud(), "victim", "train", "--positive", "1", "--victim", "monotone", "--attack", "random-links"
    )


def attacks(work: Workload) -> Times:
    graph = work.words()
    for budget, names in ATTACKS.items():
        yield from work.timings(graph, "attack", "attack", "--attack", names, "--budget", budget)
    yield from work.timings(work.fraud(), "attack", "attack", *FRAUD, "--attack", HIDING, "--budget", "2/node")


def harden(work: Workload) -> Times:
    yield "harden", run("harden", work.words(), "--trials", 1, "--out", work.folder / "harden", "--force")


def readers(work: Workload) -> Times:
    """Reading is quick, so these graphs are ten times as large again."""
    archive = work.graph("--features", "16", "--classes", "6", "--dense", times=10)
    yield "npz", run("inspect", archive)
    adjacency, features, labels = load(archive)
    matrix = scipy.sparse.triu(adjacency).tocoo()
    edges = pd.DataFrame({"source": matrix.row, "target": matrix.col})
    nodes = pd.DataFrame(features).add_prefix("f").assign(label=labels).rename_axis("id").reset_index()
    for suffix, write in {"csv": pd.DataFrame.to_csv, "parquet": pd.DataFrame.to_parquet}.items():
        files = [work.folder / f"{name}.{suffix}" for name in ("edges", "nodes")]
        write(edges, files[0], index=False)
        write(nodes, files[1], index=False)
        yield suffix, run("inspect", files[0], "--nodes", files[1])
    writers: dict[str, Callable[[Path], object]] = {
        "npy": lambda file: np.save(file, edges.to_numpy()),
        "mtx": lambda file: scipy.io.mmwrite(file, matrix),
        "mat": lambda file: scipy.io.savemat(file, {"adj": adjacency.tocsc(), "X": features, "y": labels}),
        "gml": lambda file: file.write_text(
            marked(nodes, edges, "graph [\n{}]", "node [ id {} class {} ]", "edge [ source {} target {} ]")
        ),
        "graphml": lambda file: file.write_text(
            marked(
                nodes,
                edges,
                '<graphml><key id="c" for="node" attr.name="class"/><graph>\n{}</graph></graphml>',
                '<node id="{}"><data key="c">{}</data></node>',
                '<edge source="{}" target="{}"/>',
            )
        ),
    }
    for suffix, writer in writers.items():
        writer(work.folder / f"graph.{suffix}")
        yield suffix, run("inspect", work.folder / f"graph.{suffix}")


def marked(nodes: pd.DataFrame, edges: pd.DataFrame, whole: str, node: str, edge: str) -> str:
    lines = [*map(node.format, nodes.id, nodes.label), *map(edge.format, edges.source, edges.target)]
    return whole.format("\n".join(lines))


def python(work: Workload) -> Times:
    """A live PyG model, under the attacks that query it and one that does not."""
    adjacency, features, labels = load(work.graph("--features", "16", "--classes", "6", "--dense"))
    part = torch.arange(work.nodes) % 10
    data = Data(
        x=torch.from_numpy(features).float(),
        edge_index=torch.from_numpy(np.stack(adjacency.nonzero())).long(),
        y=torch.from_numpy(labels).long(),
        train_mask=part == 0,
        val_mask=part == 1,
        test_mask=part > 1,
    )
    torch.manual_seed(0)
    model = GCN(16, 16, num_layers=2, out_channels=6)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.05)
    for _ in range(40):
        optimiser.zero_grad()
        logits = model(data.x, data.edge_index)
        torch.nn.functional.cross_entropy(logits[data.train_mask], data.y[data.train_mask]).backward()
        optimiser.step()
    names = ["greedy-flips:labels=true:queries=200", "greedy-injection:labels=true:access=victim", "lpgia"]
    start = time.perf_counter()
    audit = gnaw.audit(model, data, attack=names, budget="1%", trials=1, out=work.folder / "python")
    yield "audit", time.perf_counter() - start
    yield from summed(audit.table("timings"), "attack", "attack")
    start = time.perf_counter()
    gnaw.harden(model, data, trials=1, out=work.folder / "hardened")
    yield "harden", time.perf_counter() - start


def main() -> None:
    groups = {group.__name__: group for group in (victims, attacks, readers, harden, python)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nodes", type=int, default=2000)
    parser.add_argument("--degree", type=int, default=10, help="the mean degree")
    parser.add_argument("groups", nargs="*", help="by default all")
    options = parser.parse_args()
    for name in options.groups or groups:
        with TemporaryDirectory() as small, TemporaryDirectory() as large:
            before = dict(groups[name](Workload(Path(small), options.nodes, options.degree)))
            for case, seconds in groups[name](Workload(Path(large), 10 * options.nodes, options.degree)):
                ratio = seconds / before[case]
                mark = "  too steep" if ratio > MOST_RATIO else ""
                print(f"{name:8} {case:44} {before[case]:7.2f} s {seconds:7.2f} s {ratio:6.1f}{mark}", flush=True)


if __name__ == "__main__":
    main()
