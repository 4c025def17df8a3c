import pytest
import torch

from samples import Net, citations, fit

torch.set_num_threads(1)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def data():
    return citations()


@pytest.fixture(scope="session")
def weights():
    return fit(citations()).state_dict()


@pytest.fixture
def model(weights):
    net = Net()
    net.load_state_dict(weights)
    return net.eval()
