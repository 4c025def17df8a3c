"""One of the user's models, called as it is in production."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import numpy as np

from gnaw import _arrays
from gnaw._arrays import Array, Numbers
from gnaw._edits import Edits
from gnaw._errors import InputError
from gnaw._graph import EDGE_VALUES, LiveGraph

Forward = Callable[..., Any]


class LiveModel:
    def __init__(self, name: str, model: Any, forward: Forward | None, graph: LiveGraph) -> None:
        if forward is None and not callable(model):
            raise InputError(f"{name} cannot be called; say how with forward=lambda data: ...")
        self.name = name
        self._graph = graph
        self._model = model
        self._forward = forward
        self._passes_model = forward is not None and takes_model(forward)
        self.modules = _modules(model, forward)
        self._device = next((weight.device for module in self.modules for weight in module.parameters()), None)
        self._positional, self._keywords = ([], []) if forward else _arguments(model, graph)
        self._refuse_caches()

    def _layers(self) -> Iterator[tuple[str, Any]]:
        return (layer for module in self.modules for layer in module.named_modules())

    def _refuse_caches(self) -> None:
        for place, layer in self._layers():
            if getattr(layer, "cached", None) is True and getattr(layer, "normalize", True):
                raise InputError(
                    f"the {type(layer).__name__} {place!r} of {self.name} has cached=True, so it would keep to the "
                    "first graph that it saw and look robust; build it with cached=False, and load the same weights"
                )

    def refuses_fakes(self) -> str | None:
        """Says so without a try, since on a graphics card an index out of range spoils all later work."""
        for place, layer in self._layers():
            if isinstance(layer, _arrays.torch().nn.Embedding) and layer.num_embeddings == self._graph.nodes:
                return f"{place!r} has one embedding for each node, and none for a new one"
        return None

    def digest(self) -> str:
        return _arrays.digest(weight for module in self.modules for weight in module.state_dict().items())

    @contextmanager
    def evaluating(self) -> Iterator[None]:
        """Puts it in evaluation mode, and then each layer back in the mode that it had."""
        modes = [(layer, layer.training) for _, layer in self._layers()]
        try:
            for module in self.modules:
                module.eval()
            yield
        finally:
            for layer, training in modes:
                layer.training = training

    def output(self, edits: Edits, roles: Numbers) -> Numbers:
        with autograd(False):
            output = _arrays.to_numpy(self._run(edits, roles, lambda x: x))
        if output.dtype.kind not in "biuf":
            raise InputError(f"{self.name} must return an array of numbers, with a row for each node")
        # Gnaw compares a probability with its threshold in the precision that it comes in.
        floating = np.float64 if output.itemsize > 4 else np.float32
        return output.astype(floating if output.dtype.kind == "f" else np.int32, copy=False)

    def gradient(self, edits: Edits, roles: Numbers, weights: Numbers) -> Numbers:
        """Returns the gradient of the weighted sum of the output in the fakes' features."""
        leaves = []

        def tracked(x: Array) -> Array:
            leaves.append(x.detach().requires_grad_())
            return leaves[0]

        with autograd(True):
            output = self._run(edits, roles, tracked)
            (gradient,) = _arrays.torch().autograd.grad(
                output, leaves, _arrays.like(output, weights).view(output.shape)
            )
        return _arrays.to_numpy(gradient[self._graph.nodes :].flatten(1).float())

    def _run(self, edits: Edits, roles: Numbers, prepare_x: Callable[[Array], Array]) -> Any:
        if self._positional:
            values = self._graph.values(edits, self._positional + self._keywords)
            values = {name: self._on_device(value) for name, value in values.items()}
            values["x"] = prepare_x(values["x"])
            output = self._model(*map(values.get, self._positional), **{name: values[name] for name in self._keywords})
        else:
            data = self._graph.data(edits, roles)
            if isinstance(data, dict):
                data["x"] = prepare_x(data.get("x"))
            elif "x" in self._graph.fields:
                data.x = prepare_x(data.x)
            call = self._forward or self._model
            output = call(self._model, data) if self._passes_model else call(data)
        if output is None or isinstance(output, tuple | dict):
            raise InputError(
                f"{self.name} returned {'None' if output is None else 'a ' + type(output).__name__}; "
                "give forward=lambda data: ..., to return just the scores"
            )
        return output

    def _on_device(self, value: Array) -> Array:
        return value if self._device is None or value is None else _arrays.torch().as_tensor(value, device=self._device)


def autograd(enabled: bool) -> AbstractContextManager[Any]:
    return nullcontext() if _arrays.torch() is None else _arrays.torch().set_grad_enabled(enabled)


def is_module(value: object) -> bool:
    return _arrays.torch() is not None and isinstance(value, _arrays.torch().nn.Module)


def takes_model(forward: Forward) -> bool:
    """Whether it is called as forward(model, data)."""
    return sum(each.default is each.empty and each.kind < each.VAR_POSITIONAL for each in _parameters(forward)) == 2


def _parameters(function: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function.forward if is_module(function) else function).parameters.values())
    except (TypeError, ValueError):
        return [inspect.Parameter("inputs", inspect.Parameter.VAR_POSITIONAL)]


def _arguments(model: Any, graph: LiveGraph) -> tuple[list[str], list[str]]:
    """Returns the fields to pass by position and by name. There are none for a model that takes the data itself."""
    parameters = _parameters(model)
    names = [each.name for each in parameters if each.kind < each.VAR_POSITIONAL]
    takes_any = any(each.kind == each.VAR_POSITIONAL for each in parameters)
    if len(names) == 1 and not takes_any:
        return ["x"] if names == ["x"] else [], []
    present = [name for name in EDGE_VALUES if name in graph.fields]
    by_name = [each.name for each in parameters if each.name in present and each.kind != each.POSITIONAL_ONLY]
    third = present[:1] if not by_name and (takes_any or len(names) > 2) else []
    return ["x", "edge_index", *third], by_name


def _modules(model: Any, forward: Forward | None) -> list[Any]:
    """Returns the PyTorch modules that run: the model, and any that a plain function refers to."""
    found = [model, forward]
    for function in (model, forward):
        found.append(getattr(function, "__self__", None))
        if inspect.isfunction(function):
            variables = inspect.getclosurevars(function)
            found += [*variables.nonlocals.values(), *(variables.globals[name] for name in sorted(variables.globals))]
    return list({id(value): value for value in found if is_module(value)}.values())
