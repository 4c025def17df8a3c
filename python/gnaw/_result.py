"""A finished audit."""

import html
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gnaw._edits import Edits
from gnaw._errors import InputError
from gnaw._graph import LiveGraph
from gnaw._options import as_keywords
from gnaw._protocol import Message

if TYPE_CHECKING:
    import pandas as pd


class Audit(os.PathLike[str]):
    """What an audit found. It prints as its verdict, and shows its report in a notebook.

    As a path it stands for its folder, so it can be the `baseline` of another.

    Attributes:
        folder: The output folder, which `gnaw report` opens.
        summary: The content of summary.json.
        notes: What was assumed about the inputs and which attacks were left out, with the reasons.
    """

    def __init__(self, done: Message, data: Any, new_edge: Any) -> None:
        self.folder = Path(done["folder"])
        self.summary: dict[str, Any] = json.loads((self.folder / "summary.json").read_text("utf-8"))
        self.notes: list[str] = [as_keywords(note) for note in done["notes"]]
        findings = as_keywords(done["output"] + done["messages"]).rstrip()
        self._text = "\n".join([done["overview"], *(f"  {note}" for note in self.notes), findings])
        self._edits: list[dict[str, Any]] = done["edits"]
        self._data, self._new_edge = data, new_edge

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return self._text

    def __fspath__(self) -> str:
        return str(self.folder)

    def _repr_html_(self) -> str:
        page = html.escape(self.report.read_text("utf-8"))
        return f'<iframe sandbox="allow-scripts" srcdoc="{page}" style="width:100%;height:48rem;border:0"></iframe>'

    @property
    def report(self) -> Path:
        """The report, one file that works offline."""
        return self.folder / "report.html"

    @property
    def results(self) -> "pd.DataFrame":
        """Every measurement: a row for each trial, victim, attack, budget, setting and metric."""
        return self.table("results")

    @property
    def nodes(self) -> "pd.DataFrame":
        """The test nodes, the most exposed first."""
        return self.table("nodes")

    @property
    def verdicts(self) -> "pd.DataFrame":
        """A row for each victim, with its clean figure and its worst."""
        import pandas as pd

        return pd.DataFrame(self.summary["verdicts"])

    def table(self, name: str) -> "pd.DataFrame":
        """Returns one of the folder's tables: results, nodes, timings or, after a targeted attack, targets."""
        import pandas as pd

        names = dict.fromkeys(("graph", "victim", "attack", "budget"), str)
        return pd.read_csv(self.folder / f"{name}.csv", dtype=names, float_precision="round_trip")

    def attacked(
        self, attack: str | None = None, budget: str | int | None = None, victim: str | None = None, trial: int = 0
    ) -> Any:
        """Returns a copy of the data after an attack, with its true labels. Fakes come last, and have the label -1.

        By default it is the first victim's worst case. Name the attack and the budget as the results do.
        """
        verdicts = self.summary["verdicts"]
        worst = next((each for each in verdicts if each["victim"] == victim), verdicts[0])
        wanted = {"trial": trial, "victim": victim or worst["victim"], "attack": attack or worst["attack"]}
        found = {each["budget"]: each["file"] for each in self._edits if wanted.items() <= each.items()}
        if budget is None:
            budget = worst["budget"] if wanted["attack"] == worst["attack"] else next(reversed(found), None)
        if str(budget) not in found:
            runs = dict.fromkeys(f"{each['attack']} at {each['budget']}" for each in self._edits)
            raise InputError(f"there is no attack with {wanted} and the budget {budget}; these ran: {', '.join(runs)}")
        return apply_edits(self._data, self.folder / found[str(budget)], new_edge=self._new_edge)


def apply_edits(data: Any, file: str | os.PathLike[str], *, new_edge: Any = None) -> Any:
    """Returns a copy of the data after the edits in a CSV that an audit of it saved.

    Raises:
        InputError: If a line of the file does not fit the data.
    """
    graph = LiveGraph(data, new_edge)
    return graph.data(Edits.read(file, graph.nodes, graph.feature_count))
