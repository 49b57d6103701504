import re
import runpy

import numpy as np
import pytest
from operands import ROOT
from with_torch import sampled, torch


def run(monkeypatch, capsys, path, *arguments):
    monkeypatch.setattr("sys.argv", [path, *map(str, arguments)])
    with torch.random.fork_rng(devices=[]):
        runpy.run_path(str(ROOT / "examples" / path), run_name="__main__")
    return capsys.readouterr().out


def test_the_small_network_learns_the_shapes(monkeypatch, capsys):
    printed = run(monkeypatch, capsys, "cnn/cnn.py")
    assert float(re.search("accuracy on new drawings: (.+)", printed)[1]) >= 0.9


def test_the_pretrained_resnet_gives_pytorchs_logits(monkeypatch, capsys, tmp_path):
    pytest.importorskip("timm", reason="no timm")
    from PIL import Image

    # A chequered flag of sorts.
    rows, cols = np.indices((300, 400)) // 25
    Image.fromarray((rows + cols) % 2 == 0).save(tmp_path / "squares.png")
    printed = run(monkeypatch, capsys, "resnet/classify.py", tmp_path / "squares.png")
    assert len(re.findall("%  \\w", printed)) == 5
    assert float(re.search("difference of the logits: (.+)", printed)[1]) < 1e-3


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "name",
    sampled(
        [
            "timm/resnet18.a1_in1k",
            "distilbert/distilgpt2",
            "openai/whisper-tiny",
            "facebook/dinov2-small",
        ],
        4,
    ),
)
def test_a_named_model_is_compared(monkeypatch, capsys, name):
    pytest.importorskip("timm" if name.startswith("timm/") else "transformers", reason="no models")
    printed = run(monkeypatch, capsys, "models/compare.py", name)
    assert float(re.search("largest result: (.+)", printed)[1]) < 1e-3
    assert re.search("Ferrule .+ ms, PyTorch .+ ms", printed)
