"""Audits the zoo's models: the damage against each floor, and the default audit's time. Exits with 1 on a miss."""

import argparse
import sys
import time
from math import isclose
from tempfile import TemporaryDirectory

from shared import headline, load_zoo

import gnaw

# For each budget, what a simple search on the logits left of the accuracy, or of the frauds that are caught.
FLOORS = {
    "cora_gatv2": {"253": 0.666},
    "cora_gin": {"253": 0.631},
    "amazon_sage": {"1/node": 181 / 278, "2/node": 149 / 278, "3/node": 122 / 278},
    "payments_flow": {"1/node": 3 / 96},
}
ATTACK = "greedy-flips:labels=true"
MOST_SECONDS = 180


def reaches_floors(name, model, data):
    with TemporaryDirectory() as out:
        start = time.perf_counter()
        audit = gnaw.audit(model, data, attack=ATTACK, budget=list(FLOORS[name]), trials=1, fewest_flips=False, out=out)
        seconds = time.perf_counter() - start
        verdict = audit.summary["verdicts"][0]
        print(f"{name}: clean {verdict['metric']} {verdict['clean']:.2%}; the attacks took {seconds:.0f} s")
        reported = audit.results.query("metric == @verdict['metric']").set_index("budget").value
        passed = isclose(verdict["clean"], headline(model, data))
        for budget, floor in FLOORS[name].items():
            again = headline(model, audit.attacked(ATTACK, budget))
            print(f"  at {budget}: {reported[budget]:.2%}, in PyTorch {again:.2%}, floor {floor:.2%}", flush=True)
            # The results are rounded to 12 digits.
            passed &= isclose(again, reported[budget]) and again <= floor
        return passed


def is_quick(name, model, data):
    passes = []
    hook = model.register_forward_hook(lambda *_: passes.append(None))
    with hook, TemporaryDirectory() as out:
        start = time.perf_counter()
        worst = gnaw.audit(model, data, out=out).summary["verdicts"][0]["worst"]
        seconds = time.perf_counter() - start
    print(f"{name}: the default audit took {seconds:.0f} s and {len(passes)} passes; worst {worst:.2%}", flush=True)
    return seconds <= MOST_SECONDS


def main():
    checks = {"floors": reaches_floors, "time": is_quick}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=FLOORS, default=list(FLOORS))
    parser.add_argument("--checks", nargs="+", choices=checks, default=list(checks))
    chosen, zoo = parser.parse_args(), load_zoo()
    missed = [
        f"{name} ({check})"
        for name in chosen.models
        for check in chosen.checks
        if not checks[check](name, *zoo.load(name))
    ]
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
