"""Ferrule without PyTorch."""

from operands import in_child


def test_ferrule_does_not_import_pytorch():
    assert in_child("print('torch' in sys.modules)", imports="sys, ferrule") == "False"


def test_ferrule_torch_says_what_it_needs():
    source = """
        sys.modules["torch"] = None
        try:
            import ferrule.torch
        except ImportError as error:
            print(error)
    """
    assert in_child(source, imports="sys").endswith("is not installed: pip install torch")
