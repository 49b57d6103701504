"""The `ferrule` command that pip puts on PATH. It becomes the program beside this file."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).with_name("ferrule")
    if sys.platform == "win32":  # It has no exec that the shell would wait for.
        sys.exit(subprocess.call([program, *sys.argv[1:]]))
    # Python ignores this signal and exec would pass that on, so `ferrule ops | head` would fail.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, ["ferrule", *sys.argv[1:]])
