"""The command, the example and the kernel cache on a device."""

import os
import re
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.io
import scipy.sparse


@pytest.fixture
def relu(ferrule, device, tmp_path):
    """Runs an op in a new process, checks it, and returns where its kernel came from."""
    np.save("x.npy", np.array([-1, 2], np.float32))

    def run(**settings):
        usual = {"FERRULE_LOG": "info", "FERRULE_KERNEL_CACHE": str(tmp_path / "cache")}
        done = ferrule(
            "run", "relu", "x.npy", "--backend", device, "-o", "y.npy", env=usual | settings
        )
        assert np.load("y.npy").tolist() == [0, 2]
        return re.findall(r"kernel ferrule_\S+ (compiled|loaded from the cache) for", done.stderr)

    return run


def test_a_second_process_compiles_nothing(relu, ferrule, tmp_path):
    assert relu() == ["compiled"]
    assert relu() == ["loaded from the cache"]
    cache = tmp_path / "cache"
    assert stat.S_IMODE(cache.stat().st_mode) == 0o700
    assert sorted(file.suffix for file in cache.iterdir()) == [".kernel", ".lock"]
    report = ferrule.json("doctor", env={"FERRULE_KERNEL_CACHE": str(cache)})["kernel_cache"]
    assert (report["path"], report["unused"]) == (str(cache), None)
    assert report["kernels"] == len(list(cache.glob("*.kernel")))


def test_the_cache_drops_what_was_used_longest_ago(relu, tmp_path):
    cache = tmp_path / "cache"
    cache.mkdir(mode=0o700)
    for age, name in enumerate(["recent.kernel", "old.kernel", "notes.txt"]):
        with (cache / name).open("wb") as file:
            file.truncate(200 << 20)
        os.utime(cache / name, (1000 - age, 1000 - age))
    assert relu() == ["compiled"]
    assert {file.name for file in cache.glob("[ron]*.[kt]*")} == {"recent.kernel", "notes.txt"}
    assert relu() == ["loaded from the cache"]


def test_processes_that_start_together_compile_once(ferrule, device, tmp_path):
    np.save("x.npy", np.ones(2, np.float32))
    settings = {"FERRULE_LOG": "info", "FERRULE_KERNEL_CACHE": str(tmp_path / "cache")}
    settings["POCL_CACHE_DIR"] = str(tmp_path / "pocl")
    with ThreadPoolExecutor(4) as pool:
        runs = [
            pool.submit(ferrule, "run", "erf", "x.npy", "--backend", device, env=settings)
            for _ in range(4)
        ]
    assert sum(" compiled for " in run.result().stderr for run in runs) == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-100],
        lambda data: data[:-100] + bytes([data[-100] ^ 1]) + data[-99:],
        lambda data: data.replace(b"THREADS 256", b"THREADS 128"),
    ],
)
def test_a_corrupt_file_is_replaced(relu, tmp_path, spoil):
    relu()
    (file,) = (tmp_path / "cache").glob("*.kernel")
    file.write_bytes(spoil(file.read_bytes()))
    assert relu() == ["compiled"]
    assert relu() == ["loaded from the cache"]


def test_a_folder_that_others_may_write_is_not_read(relu, ferrule, tmp_path):
    relu()
    (tmp_path / "cache").chmod(0o777)
    assert relu() == ["compiled"]
    report = ferrule("doctor", env={"FERRULE_KERNEL_CACHE": str(tmp_path / "cache")}).stdout
    assert "not this user's alone" in report


@pytest.mark.parametrize("place", ["off", "/dev/null/cache"])
def test_no_cache_is_needed(relu, tmp_path, place):
    assert relu(FERRULE_KERNEL_CACHE=place) == relu(FERRULE_KERNEL_CACHE=place) == ["compiled"]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["x.npy", "y.npy"]


def test_kernels_are_dumped(relu, tmp_path):
    relu(FERRULE_DUMP_KERNELS="dumps/new")
    binary, source = sorted((tmp_path / "dumps/new").iterdir())
    assert (binary.suffix, source.suffix) == (".bin", ".cu")
    assert binary.stat().st_size > 0
    assert source.read_text().startswith("// For ")


def test_run_moves_sparse_inputs_numbers_and_updates(ferrule, device, rng):
    a = scipy.sparse.random_array((9, 6), density=0.4, rng=rng)
    x = rng.random((6, 2))
    scipy.io.mmwrite("a.mtx", a)
    np.save("x.npy", x)
    on = "--backend", device, "--dtype", "float32"
    np.testing.assert_allclose(ferrule.result("matmul", "a.mtx", "x.npy", *on), a @ x, rtol=1e-5)
    np.testing.assert_allclose(ferrule.result("add", "x.npy", "2", *on), x + 2, rtol=1e-6)
    stepped = ferrule.result("sgd_step", "x.npy", "x.npy", "--lr", "0.5", *on)
    np.testing.assert_allclose(stepped, x / 2, rtol=1e-6)
    assert ferrule.json("run", "transpose", "a.mtx", *on)["backend"] == device
    assert "lacks this op" in ferrule.error("run", "to_dense", "a.mtx", *on)


def test_ops_shows_what_the_device_has(ferrule, device):
    def backends(op):
        return re.search("Back ends: (.*)", ferrule("ops", op).stdout)[1].split(", ")

    assert device in backends("attention")
    assert device not in backends("to_dense")


def test_bench_times_what_the_device_has(ferrule, device, rng):
    scipy.io.mmwrite("a.mtx", scipy.sparse.random_array((30, 30), density=0.2, rng=rng))
    report = ferrule.json("bench", "a.mtx", "--backend", device, "--dtype", "float32")
    statuses = {row["work"]: row["status"] for row in report["matrices"][0]["results"]}
    assert statuses["matmul, vector, planned"] == statuses["sddmm, 32 wide"] == "done"
    assert (statuses["add"], statuses["solve"]) == ("missing", "declined")


def test_the_example_learns_cora_on_the_device(command_path, device, shared_data):
    done = subprocess.run(
        [command_path.with_name("example-gcn"), "--device", device, shared_data / "graphs/cora"],
        env={**os.environ, "FERRULE_LOG": "info"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert float(done.stdout.removeprefix("test accuracy")) >= 0.80
    runners = re.findall(r"ran on (\w+)", done.stderr)
    assert set(runners[runners.index(device) :]) == {device}
