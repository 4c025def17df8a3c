"""The host's side of the protocol: it answers Gnaw's requests, one at a time and on the caller's thread."""

import itertools
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any

from gnaw import _protocol, _training
from gnaw._bridge import Bridge
from gnaw._edits import Edits
from gnaw._graph import LiveGraph
from gnaw._model import Forward, LiveModel, is_module, takes_model
from gnaw._progress import Progress
from gnaw._protocol import Message
from gnaw._training import Train


@dataclass(frozen=True)
class Victim:
    """What the user gave for one model. It is trained, or can be, or both."""

    name: str
    model: Any
    forward: Forward | None
    train: Train | None

    @property
    def is_trained(self) -> bool:
        return self.model is not None or (self.forward is not None and not takes_model(self.forward))

    def forward_for(self, trained: Any) -> Forward | None:
        """A forward(data) is tied to the given model, so what `train` returns takes its place."""
        if self.forward is None or takes_model(self.forward):
            return self.forward
        return None if is_module(trained) or not callable(trained) else trained


class Host:
    def __init__(self, graph: LiveGraph, victims: list[Victim], output: str | None) -> None:
        self._graph = graph
        self._victims = victims
        self._output = output
        self._models = {
            number: LiveModel(victim.name, victim.model, victim.forward, graph)
            for number, victim in enumerate(victims)
            if victim.is_trained
        }
        self._audited = [module for model in self._models.values() for module in model.modules]
        self._numbers = itertools.count(len(victims))

    def serve(self, start: Message, progress: Progress) -> Message:
        """Runs a study, and returns Gnaw's last message."""
        with ExitStack() as stack:
            for model in self._models.values():
                stack.enter_context(model.evaluating())
            bridge = stack.enter_context(closing(Bridge()))
            stack.callback(progress.close)
            start = {"type": "start", "protocol": _protocol.VERSION, **start, **self._graph.describe()}
            start["models"] = [self._describe(number) for number in range(len(self._victims))]
            while (request := bridge.receive())["type"] != "done":
                match request["type"]:
                    case "hello":
                        bridge.send(start)
                    case "progress":
                        progress.reach(request["stage"], request["share"])
                    case "release":
                        self._models.pop(request["model"], None)
                    case _:
                        bridge.send(self._answer(request))
                        progress.count_pass()
            return request

    def _describe(self, number: int) -> Message:
        victim, model = self._victims[number], self._models.get(number)
        entry = {"name": victim.name, "trained": model is not None, "trains": victim.train is not None}
        known = {"digest": model.digest(), "refuses_fakes": model.refuses_fakes()} if model else {}
        return {**entry, **known, "output": self._output}

    def _answer(self, request: Message) -> Message:
        edits, roles = Edits.of(request), request["roles"]
        if request["type"] == "train":
            return {
                "type": "trained",
                "model": self._train(request["model"], self._graph.data(edits, roles), request["seed"]),
            }
        model = self._models[request["model"]]
        try:
            if request["type"] == "gradient":
                return {"type": "result", "values": model.gradient(edits, roles, request["weights"])}
            return {"type": "result", "values": model.output(edits, roles)}
        except Exception as error:
            if not request.get("probe"):
                raise
            first_line = str(error).partition("\n")[0]
            return {"type": "error", "message": f"it raised {type(error).__name__}: {first_line}"}

    def _train(self, victim_number: int, data: Any, seed: int) -> int:
        victim = self._victims[victim_number]
        assert victim.train is not None
        trained = _training.run(victim.train, data, seed, self._audited)
        model = LiveModel(victim.name, trained, victim.forward_for(trained), self._graph)
        for module in model.modules:
            module.eval()
        number = next(self._numbers)
        self._models[number] = model
        return number
