import textwrap

import pytest

import ferrule as fr


@pytest.fixture
def threads():
    before = fr.get_num_threads()
    yield fr.set_num_threads
    fr.set_num_threads(before)


@pytest.fixture
def in_child(in_child):
    prelude = "import numpy as np, scipy.sparse as sp, ferrule as fr\n"
    return lambda source, **settings: in_child(prelude + textwrap.dedent(source), **settings)
