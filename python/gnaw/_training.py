"""Calls the user's `train` so that the same seed gives the same model, and nothing else changes."""

import copy
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np

from gnaw import _arrays
from gnaw._errors import InputError
from gnaw._model import autograd

Train = Callable[[Any], Any]


def run(train: Train, data: Any, seed: int, audited: Sequence[Any]) -> Any:
    """Returns a new model. The audited modules keep their weights, whatever `train` does."""
    weights = [copy.deepcopy(module.state_dict()) for module in audited]
    try:
        with _seeded(seed), autograd(True):
            model = train(data)
    finally:
        for module, before in zip(audited, weights, strict=True):
            module.load_state_dict(before)
            module.eval()
    if model is None or any(model is module for module in audited):
        raise InputError("train must build a new model and return it, leaving the one under audit as it is")
    return model


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    with ExitStack() as restore:
        restore.callback(random.setstate, random.getstate())
        restore.callback(np.random.set_state, np.random.get_state())
        random.seed(seed)
        np.random.seed(seed)
        if (torch := _arrays.torch()) is not None:
            cards = range(torch.cuda.device_count()) if torch.cuda.is_initialized() else []
            restore.enter_context(torch.random.fork_rng(cards))
            torch.manual_seed(seed)
        yield
