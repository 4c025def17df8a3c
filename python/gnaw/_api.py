"""The functions that users call."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from gnaw import _arrays, _hardened, _options
from gnaw._errors import Error, InputError
from gnaw._graph import LiveGraph
from gnaw._host import Host, Victim
from gnaw._model import Forward, takes_model
from gnaw._progress import Progress
from gnaw._result import Audit
from gnaw._training import Train

if TYPE_CHECKING:
    import torch

DONE, BAD_INPUT, GATE_FAILED = 0, 2, 3


def audit(model: Any, data: Any, **keywords: Any) -> Audit:
    """Attacks a live model, and measures what it loses. The model and the data are left as they were found.

    Args:
        model: It is called as `model(x, edge_index)`, with `edge_weight` or `edge_attr` third if the data has one.
            Several, in a list or a dict by name, are ranked. It may be None if `forward` or `train` is given.
        data: A PyG `Data` with `x`, `edge_index`, `y` and the masks, or any object or dict with such arrays.
        forward: Replaces that call, as `forward(data)` or `forward(model, data)`. Its `y` is -1 at the test nodes.
        train: A function from such data to a new trained model. With it, poisoning is measured too.
        new_edge: The weight or the attributes of a new edge, or a dict of them by field. Default: the median.
        output: "logits", "log-probabilities" or "probabilities". Default: what the clean output looks like.
        name: What the results call the graph.
        class_names: A name for each class, for the report and for `positive`.
        feature_names: A name for each column of `x`, for the report and for `mutable_columns`.
        kind_column: The field with each node's kind. A new edge joins only kinds that some real edge joins.
        progress: Whether to draw a bar. Default: in a terminal or a notebook.
        **keywords: Those above, and the options of `gnaw audit` with underscores, such as `budget` and `max_drop`.

    Returns:
        The findings. A failed gate is in their summary, and is no exception.

    Raises:
        InputError: If the data, the model or an option cannot be used. The model's own exceptions pass unchanged.
    """
    return _run("audit", model, data, **keywords)


def assert_robust(model: Any, data: Any, **keywords: Any) -> Audit:
    """Runs an `audit` with a gate, `max_drop` or `baseline`, and fails a test unless it passes.

    Raises:
        AssertionError: With the gate's reasons, and the findings.
    """
    __tracebackhide__ = True
    if keywords.get("max_drop") is None and keywords.get("baseline") is None:
        raise InputError("say what is robust enough, with max_drop= or baseline=")
    result = audit(model, data, **keywords)
    if result.summary["gate"] != "passed":
        raise AssertionError("\n".join([*result.summary["reasons"], "", str(result)]))
    return result


def harden(model: Any, data: Any, **keywords: Any) -> "torch.nn.Module":
    """Trains several defences with the model as their teacher, attacks each, and returns the best.

    It takes the keywords of `audit`, with the options of `gnaw harden`, such as `budget` and `max_cost`.

    Returns:
        A module that is called as `model(x, edge_index)`, on the device of `x`. Its `audit` holds the findings.
    """
    if isinstance(model, Mapping | list | tuple) and len(model) > 1:
        raise InputError("harden takes one model, as the teacher")
    result = _run("harden", model, data, **keywords)
    hardened: torch.nn.Module = _hardened.load(result.folder)
    vars(hardened)["audit"] = result
    x = getattr(data, "x", None)
    return hardened.to(x.device) if x is not None and _arrays.is_tensor(x) else hardened


def _run(
    command: str,
    model: Any,
    data: Any,
    *,
    forward: Forward | Mapping[str, Forward] | None = None,
    train: Train | Mapping[str, Train] | None = None,
    new_edge: Any = None,
    output: str | None = None,
    name: str = "data",
    class_names: Sequence[object] = (),
    feature_names: Sequence[object] = (),
    kind_column: str | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Audit:
    # Under inference mode there would be no gradients, and no telling whether the model writes to its input.
    ordinary = nullcontext() if _arrays.torch() is None else _arrays.torch().inference_mode(False)
    with ordinary, TemporaryDirectory(prefix="gnaw-") as scratch:
        graph = LiveGraph(data, new_edge)
        if kind_column is not None and kind_column not in graph.fields:
            raise InputError(f"kind_column is {kind_column!r}, and the data has no such field")
        start = {
            "arguments": [command, *_options.arguments(options, Path(scratch))],
            "name": name,
            "class_names": [str(each) for each in class_names],
            "feature_names": [str(each) for each in feature_names],
            "kinds": _arrays.to_numpy(graph.fields[kind_column]).ravel().tolist() if kind_column else [],
        }
        done = Host(graph, _victims(model, forward, train), output).serve(start, Progress(progress))
    if done["status"] not in (DONE, GATE_FAILED):
        message = done["messages"].removeprefix("gnaw: ").rstrip()
        raise InputError(_options.as_keywords(message)) if done["status"] == BAD_INPUT else Error(message)
    if "folder" not in done:
        raise InputError("no study was run; see help(gnaw.audit) for the keywords")
    return Audit(done, data, new_edge)


def _victims(
    model: Any, forward: Forward | Mapping[str, Forward] | None, train: Train | Mapping[str, Train] | None
) -> list[Victim]:
    models = _named(model, next((list(each) for each in (forward, train) if isinstance(each, Mapping)), ["model"]))
    if len(models) > 1 and (callable(train) or (callable(forward) and not takes_model(forward))):
        raise InputError("with several models, forward must take (model, data) or be a dict by name, as must train")
    forwards, trains = (each if isinstance(each, Mapping) else dict.fromkeys(models, each) for each in (forward, train))
    for stranger in sorted((forwards.keys() | trains.keys()) - models.keys()):
        raise InputError(f"forward or train names {stranger!r}, and the models are {', '.join(models)}")
    victims = [Victim(name, each, forwards.get(name), trains.get(name)) for name, each in models.items()]
    if not victims or not all(victim.is_trained or victim.train for victim in victims):
        raise InputError("give a model, or forward= or train= in its place")
    return victims


def _named(model: Any, unnamed: list[str]) -> dict[str, Any]:
    """Returns the models by name. Unless a dict names them, they go by their classes, with a number for repeats."""
    if model is None:
        return dict.fromkeys(unnamed)
    if isinstance(model, Mapping):
        return {str(name): each for name, each in model.items()}
    models = model if isinstance(model, list | tuple) else [model]
    names = [getattr(each, "__name__", type(each).__name__).replace("<lambda>", "model") for each in models]
    return {
        name if names.count(name) == 1 else f"{name}-{names[:place].count(name) + 1}": each
        for place, (name, each) in enumerate(zip(names, models, strict=True))
    }
