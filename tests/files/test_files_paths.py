"""What the file system holds, before and after."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def write(ferrule, rng):
    """The arguments that write a file of about a megabyte, but for its name."""
    np.save("x.npy", rng.random((400, 300)))
    return ("run", "relu", "x.npy", "-o")


def test_inputs_that_are_no_files(ferrule):
    Path("folder.mtx").mkdir()
    Path("table.csv").write_text("1,2\n")
    os.mkfifo("pipe.mtx")
    assert "missing.mtx: cannot open: No such file" in ferrule.error("info", "missing.mtx")
    assert "folder.mtx: is a directory" in ferrule.error("info", "folder.mtx")
    assert "pipe.mtx: is a device or a pipe" in ferrule.error("info", "pipe.mtx")
    assert "table.csv: unknown extension" in ferrule.error("info", "table.csv")


def test_a_long_or_odd_name_leaves_room_for_the_cause(ferrule):
    message = ferrule.error("info", "é/" * 1000 + "a\nb.mtx")
    cause = "No such file or directory" if sys.platform == "linux" else "File name too long"
    assert message.endswith(f"a?b.mtx: cannot open: {cause}\n")


@pytest.mark.parametrize("name", ["out.npy", "out.mtx", "out.mtx.gz"])
def test_a_failed_write_leaves_the_old_file_or_none(ferrule, write, name):
    small = {resource.RLIMIT_FSIZE: 300_000}
    assert f"{name}: cannot write: File too large" in ferrule.error(*write, name, limits=small)
    Path(name).write_text("old")
    ferrule.error(*write, name, limits=small)
    assert Path(name).read_text() == "old"


@pytest.mark.parametrize("name", ["out.npy", "out.mtx", "out.mtx.gz"])
def test_a_full_disk_leaves_the_old_file_alone(command_path, write, name):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], check=False).returncode:
        pytest.skip("this user cannot mount a small file system")
    script = (
        'mount -t tmpfs -o size=300k none disk; echo old >"$0"; "$@" "$0"; cat "$0"; ls -A disk'
    )
    Path("disk").mkdir()
    command = [*private, "sh", "-c", script, f"disk/{name}", command_path, *write]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert f"{name}: cannot write: No space left on device" in done.stderr
    assert done.stdout == f"old\n{name}\n"


@pytest.mark.parametrize("name", ["out.npy", "out.mtx", "out.mtx.gz"])
def test_a_kill_while_writing_leaves_the_old_file(write, name):
    # The signal for a file that passes its limit comes in the middle of a write, and kills.
    source = f"""import resource, signal, ferrule as fr
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
fr.set_num_threads(1)
fr.write({name!r}, fr.read("x.npy"))"""
    Path(name).write_text("old")
    done = subprocess.run([sys.executable, "-c", source], check=False)
    assert done.returncode == -signal.SIGXFSZ
    assert Path(name).read_text() == "old"


def test_permissions_are_the_old_ones_or_the_usual_ones(ferrule, write):
    ferrule(*write, "out.npy")
    assert Path("out.npy").stat().st_mode == Path("x.npy").stat().st_mode
    Path("out.npy").chmod(0o620)
    ferrule(*write, "out.npy")
    assert Path("out.npy").stat().st_mode & 0o777 == 0o620
    assert sorted(path.name for path in Path().iterdir()) == ["out.npy", "x.npy"]


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write any file")
def test_a_protected_file_stays(ferrule, write):
    Path("out.npy").write_text("old")
    Path("out.npy").chmod(0o444)
    assert "Permission denied" in ferrule.error(*write, "out.npy")
    assert Path("out.npy").read_text() == "old"


@pytest.mark.parametrize("exists", [False, True])
def test_links_are_followed(ferrule, write, exists):
    Path("store").mkdir()
    Path("out.npy").symlink_to("store/latest")
    Path("store/latest").symlink_to("data")
    if exists:
        Path("store/data").write_text("old")
    ferrule(*write, "out.npy")
    assert Path("out.npy").is_symlink()
    assert Path("store/latest").is_symlink()
    np.testing.assert_array_equal(np.load("store/data"), np.load("x.npy"))


def test_a_pipe_or_a_loop_of_links_is_not_replaced(ferrule, write):
    os.mkfifo("pipe.npy")
    Path("loop.npy").symlink_to("loop.npy")
    assert "is a device or a pipe" in ferrule.error(*write, "pipe.npy")
    assert "symbolic links" in ferrule.error(*write, "loop.npy")
    assert Path("pipe.npy").is_fifo()


def test_the_longest_name_can_be_written(ferrule, write):
    name = "n" * 251 + ".npy"
    ferrule(*write, name)
    np.testing.assert_array_equal(np.load(name), np.load("x.npy"))


def test_a_tensor_that_the_format_cannot_hold(ferrule):
    np.save("cube.npy", np.ones((2, 2, 2)))
    Path("a.mtx").write_text("%%MatrixMarket matrix coordinate real general\n2 2 0\n")
    assert "write .npy instead" in ferrule.error("run", "relu", "cube.npy", "-o", "out.mtx")
    assert "write .mtx instead" in ferrule.error("run", "transpose", "a.mtx", "-o", "out.npy")


@pytest.mark.skipif(sys.platform != "linux", reason="it replaces functions of Linux's C library")
@pytest.mark.parametrize("name", ["y.npy", "y.mtx"])
def test_a_file_that_cannot_be_flushed_replaces_nothing(ferrule, c_library, tmp_path, name):
    source = "#include <errno.h>\nint fsync(int file) { (void)file; errno = EIO; return -1; }"
    failing = c_library(tmp_path / "lib/failing.so", source)
    np.save("x.npy", np.ones((2, 2)))
    (tmp_path / name).write_text("old")
    before = set(tmp_path.iterdir())
    message = ferrule.error("run", "relu", "x.npy", "-o", name, env={"LD_PRELOAD": str(failing)})
    assert "Input/output error" in message
    assert ((tmp_path / name).read_text(), set(tmp_path.iterdir())) == ("old", before)
