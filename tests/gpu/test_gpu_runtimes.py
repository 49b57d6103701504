"""Finding devices, choosing targets, and what fails on the way. No stand-in gives a result."""

import os
import re
from pathlib import Path

import numpy as np
import pytest

TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}


@pytest.fixture
def examine(ferrule):
    def report(name, settings):
        backends = ferrule.json("doctor", env=settings, status=None)["backends"]
        return next(backend for backend in backends if backend["name"] == name)

    return report


@pytest.fixture
def refusal(ferrule):
    """The message of an op on that back end. The same op still runs on the CPU."""
    np.save("x.npy", np.ones(2, np.float32))

    def message(name, settings):
        settings = settings | {"FERRULE_KERNEL_CACHE": "off"}
        assert ferrule.json("run", "relu", "x.npy", env=settings)["backend"] == "native"
        return ferrule.error("run", "relu", "x.npy", "--backend", name, env=settings)

    return message


@pytest.fixture
def pocl(installs):
    if "PoCL" not in str(installs("opencl")["devices"][0]["target"]):
        pytest.skip("the first OpenCL device is not PoCL's")


@pytest.mark.parametrize("name", ["cuda", "hip", "opencl"])
def test_no_driver(refusal, tmp_path, name):
    setting = f"FERRULE_{name.upper()}_PATH"
    assert f"{setting} is '{tmp_path}': no " in refusal(name, {setting: str(tmp_path)})


def test_pocl_without_a_linker(pocl, refusal):
    assert "no ld on PATH" in refusal("opencl", {"PATH": "/nowhere"})


def test_no_opencl_platform(pocl, refusal, examine, tmp_path):
    settings = {"OCL_ICD_VENDORS": str(tmp_path)}
    assert "it finds no device" in refusal("opencl", settings)
    assert "pocl-opencl-icd" in examine("opencl", settings)["cure"]


@pytest.mark.parametrize(
    ("roles", "wanted", "chosen"),
    [("plain,gpu", "", 1), ("plain,gpu", "CPU", 0), ("gpu,plain", "1", 1), ("old,plain", "", 1)],
)
def test_opencl_prefers_a_gpu_unless_told(pocl, stand_in, examine, roles, wanted, chosen):
    settings = {"FERRULE_OPENCL_PATH": str(stand_in("opencl")), "STAND_IN_DEVICES": roles}
    report = examine("opencl", TWO_DEVICES | settings | {"FERRULE_OPENCL_DEVICE": wanted})
    assert [device["default"] for device in report["devices"]] == [chosen == 0, chosen == 1]
    assert report["check"] == "passed"


def test_opencl_says_why_it_skips_a_device(pocl, stand_in, refusal):
    settings = {"FERRULE_OPENCL_PATH": str(stand_in("opencl")), "STAND_IN_DEVICES": "old"}
    assert "is skipped: it has 'OpenCL C 1.1'" in refusal("opencl", settings)


@pytest.mark.parametrize("wanted", ["gpu", "7", "-1", "fastest"])
def test_a_wish_for_no_device_is_refused(pocl, refusal, wanted):
    message = refusal("opencl", {"FERRULE_OPENCL_DEVICE": wanted})
    assert f"FERRULE_OPENCL_DEVICE is '{wanted}'" in message


def test_a_device_without_float64_declines_only_that(pocl, stand_in, run_python):
    source = """
        x = np.arange(1, 5, dtype=np.float32)
        d = fr.to_device(x, "opencl")
        assert np.allclose(fr.to_host(fr.var(fr.lgamma(d))), np.var(np.log([1, 1, 2, 6])))
        assert fr.to_host(fr.add(fr.astype(d, "int64"), 2**60))[0] == 2**60 + 1
        doubles = fr.to_device(x.astype(np.float64), "opencl")
        assert fr.to_host(doubles).tolist() == x.tolist()
        for call in lambda: fr.exp(doubles), lambda: fr.astype(d, "float64"):
            with pytest.raises(fr.BackendError, match="got dtype float64, which .* lacks"):
                call()
    """
    run_python(source, FERRULE_OPENCL_PATH=stand_in("opencl"), STAND_IN_DEVICES="single")


def test_two_devices(pocl, run_python):
    source = """
        a = fr.to_device(fr.CSR(2 * np.eye(3, dtype=np.float32)), "opencl:0")
        x = fr.to_device(np.arange(3, dtype=np.float32), "opencl:0")
        y = fr.to_device(a @ x, "opencl:1")
        with pytest.raises(ValueError, match="got a tensor on opencl:0, expected one on opencl:1"):
            a @ y
        z = fr.to_device(a, "opencl:1") @ y
        assert (z.device, fr.to_host(z).tolist()) == ("opencl:1", [0, 4, 8])
        with fr.stream(5), pytest.raises(ValueError, match="only for CUDA or HIP"):
            fr.relu(x)
    """
    run_python(source, **TWO_DEVICES)


def test_cached_blocks_make_room(pocl, run_python):
    source = """
        column = fr.to_device(np.ones((2**15, 1), np.float32), "opencl")
        outer = lambda width: fr.add(column, column[:width].T)
        held = []
        with pytest.raises(MemoryError, match="it has 1024 MiB, of which Ferrule holds"):
            for _ in range(9):
                held.append(outer(1024))
        held.clear()
        held = [outer(1536) for _ in range(5)]
        assert fr.to_host(held[-1][-1, -1]) == 2
    """
    run_python(source, POCL_MEMORY_LIMIT=1)


@pytest.mark.parametrize(
    ("capability", "target", "form"),
    [(90, "sm_90 by", "cubin"), (75, "sm_75 by", "cubin"), (95, "compute_90 (PTX) by", "ptx")],
)
def test_cuda_compiles_for_the_device(cuda_stand_in, ferrule, capability, target, form):
    np.save("x.npy", np.ones(2, np.float32))
    own = {"STAND_IN_DEVICES": str(capability), "STAND_IN_LOG": "calls", "FERRULE_LOG": "info"}
    for origin in "compiled", "loaded from the cache":
        log = ferrule("run", "relu", "x.npy", "--backend", "cuda", env=cuda_stand_in | own).stderr
        assert f"{origin} for {target} NVRTC" in log
    assert re.findall(r"\bload (\w+)", Path("calls").read_text()) == [form, form]


def test_cuda_passes_over_a_device_that_is_too_old(cuda_stand_in, examine):
    old, new = examine("cuda", cuda_stand_in | {"STAND_IN_DEVICES": "52,90"})["devices"]
    assert old["skipped"] == "its compute capability is 5.2, expected 6.0 or more"
    assert new["default"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"STAND_IN_DEVICES": ""}, "it finds no device"),
        ({"STAND_IN_FAILS": "cuInit"}, "cuInit failed: the stand-in's error (error 803)"),
        ({"STAND_IN_VERSION": "11080"}, "it is for CUDA 11, expected 12 or later"),
        ({"FERRULE_NVRTC_PATH": "/nowhere"}, "FERRULE_NVRTC_PATH is '/nowhere'"),
        ({"STAND_IN_FAILS": "cuMemAlloc"}, "out of memory on cuda:0: cannot get 8 bytes"),
        ({"STAND_IN_FAILS": "cuModuleLoadData"}, "cannot load a kernel for sm_90"),
        ({"STAND_IN_FAILS": "cuLaunchKernel"}, "Stand-in 0 cannot launch a kernel"),
        ({"STAND_IN_FAILS": "cuStreamSynchronize"}, "cannot finish its work"),
    ],
)
def test_a_failing_cuda_driver(cuda_stand_in, refusal, settings, cause):
    assert cause in refusal("cuda", cuda_stand_in | settings)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"STAND_IN_NVRTC": "11"}, "it is too old: got version 11.0, expected 12 or later"),
        ({"STAND_IN_VERSION": "12040"}, "it is for CUDA 13, and the driver for 12"),
        ({"STAND_IN_DEVICES": "70"}, "starts at sm_90, above its sm_70"),
        ({}, "The log:\nNVRTC_ERROR_COMPILATION\nline 1: the stand-in compiles nothing"),
    ],
)
def test_a_failing_compiler(cuda_stand_in, stand_in, refusal, settings, cause):
    compiler = {"FERRULE_NVRTC_PATH": str(stand_in("nvrtc"))}
    assert cause in refusal("cuda", cuda_stand_in | compiler | settings)


def test_the_toolkits_stub_is_no_driver(cuda_stand_in, refusal):
    stub = next(Path(os.environ["CUDA_HOME"]).rglob("stubs/libcuda.so"))
    assert "it is the toolkit's stub" in refusal("cuda", {"FERRULE_CUDA_PATH": str(stub)})


def test_a_new_opencl_buffers_probe_is_finished_before_its_first_use(
    pocl, stand_in, run_python, tmp_path
):
    settings = {"FERRULE_OPENCL_PATH": stand_in("opencl"), "STAND_IN_LOG": tmp_path / "calls"}
    run_python('fr.to_device(np.ones(5, np.float32), "opencl")', **settings)
    probe, wait, upload, *_ = map(str.split, (tmp_path / "calls").read_text().splitlines())
    assert (probe[::2], wait, upload[::2]) == (
        ["write", "1"],
        ["finish", probe[1]],
        ["write", "20"],
    )


def test_the_cublas_that_the_process_has_is_used(cuda_stand_in, c_library, run_python, tmp_path):
    library = """
        int cublasCreate_v2(void** handle) { *handle = handle; return 0; }
        int cublasSetMathMode(void) { return 0; }
        int cublasSetStream_v2(void) { return 0; }
        int cublasGemmStridedBatchedEx(void) { return 0; }
    """
    loaded = c_library(tmp_path / "of_pytorch/libcublas.so.13", library)
    c_library(tmp_path / "toolkit/lib64/libcublas.so.13", library)
    source = f"""
        import ctypes
        ctypes.CDLL({str(loaded)!r})
        d = fr.to_device(np.ones((512, 512), np.float32), "cuda")
        fr.matmul(d, d)
        print(*{{line.split()[-1] for line in open("/proc/self/maps") if "libcublas" in line}})
    """
    settings = {
        "CUDA_HOME": tmp_path / "toolkit",
        "FERRULE_CUBLAS_PATH": None,
        "FERRULE_LOG": "info",
    }
    done = run_python(source, **cuda_stand_in | settings)
    assert f"dense products use {loaded}" in done.stderr
    assert done.stdout.split() == [str(loaded)]
