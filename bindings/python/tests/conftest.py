import pytest
from hypothesis import HealthCheck, settings

import ferrule as fr

# The fixtures below choose a setting and hold no state, so one may serve many examples.
settings.register_profile(
    "ferrule",
    derandomize=True,
    max_examples=25,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("ferrule")


@pytest.fixture(params=["native", "reference"])
def backend(request):
    with fr.backend(request.param):
        yield request.param


@pytest.fixture(params=["float32", "float64"])
def dtype(request):
    return request.param


@pytest.fixture(params=["int32", "int64"])
def index(request):
    return request.param


@pytest.fixture
def restored_threads():
    before = fr.get_num_threads()
    yield
    fr.set_num_threads(before)
