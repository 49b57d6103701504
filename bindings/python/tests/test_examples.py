import re
import runpy

from operands import ROOT


def test_the_perceptron_learns_the_spiral(capsys):
    runpy.run_path(ROOT / "examples/mlp/mlp.py", run_name="__main__")
    assert float(re.search("accuracy on new points: (.+)", capsys.readouterr().out)[1]) >= 0.95
