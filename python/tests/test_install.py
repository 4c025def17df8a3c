"""Builds the wheel from the checkout's last commit, installs it elsewhere, and runs it there."""

import os
import subprocess
import sys

import pytest

import gnaw
from gnaw import _launcher

AUDIT = """
import numpy as np, gnaw
ring = np.arange(60)
edges = np.stack([ring, np.roll(ring, 2)])
data = {"edge_index": edges, "y": ring % 2, "x": np.eye(2)[ring % 2], "test_mask": ring > 29}
def model(x, edge_index):
    total = np.zeros_like(x)
    np.add.at(total, edge_index[1], x[edge_index[0]])
    return total
audit = gnaw.audit(model, data, output="logits", attack="dice", trials=1, fewest_flips=False, out="audit")
print(gnaw.__file__, gnaw.__version__, audit.summary["verdicts"][0]["clean"])
"""


@pytest.mark.skipif(not (_launcher.CHECKOUT / ".git").exists(), reason="this is no git checkout")
def test_the_wheel_from_a_git_url_runs_outside_the_checkout(tmp_path):
    site = tmp_path / "site"

    def output(*command):
        variables = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.run(command, env=variables, stdout=subprocess.PIPE, text=True, check=True).stdout

    commit = output("git", "-C", _launcher.CHECKOUT, "rev-parse", "HEAD").strip()
    url = f"git+{_launcher.CHECKOUT.as_uri()}@{commit}#subdirectory=python"
    offline = ["--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir", "--disable-pip-version-check"]
    output(sys.executable, "-m", "pip", "wheel", *offline, url)
    output(sys.executable, "-m", "pip", "install", *offline, "--target", site, *tmp_path.glob("gnaw-*.whl"))

    assert output(sys.executable, "-c", AUDIT).split() == [str(site / "gnaw/__init__.py"), gnaw.__version__, "1.0"]
    assert "100.0%" in output(site / "bin/gnaw", "report", "audit")
    assert (site / "gnaw/release/notices/THIRD-PARTY.txt").is_file()
    assert (site / "gnaw/py.typed").is_file()
