"""The `ferrule` command that pip puts on PATH. It becomes the program beside this file."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).with_name("ferrule")
    # Python ignores this signal and exec would pass that on, so `ferrule ops | head` would fail.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, ["ferrule", *sys.argv[1:]])
