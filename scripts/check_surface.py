#!/usr/bin/env python3
"""Fails if a released name is gone or has changed and CHANGELOG.md does not say so, or if api/ is
out of date.

It reads the release build, the jar's classes and the crates' documentation; see scripts/lint.
"""

import argparse
import sys

from generator.table import ROOT
from surface import record
from surface.names import LANGUAGES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="bring api/ up to date")
    parser.add_argument("--release", action="store_true", help="and count all names as released")
    options = parser.parse_args()
    gone = record.announced((ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
    problems = []
    for language, list_names in LANGUAGES.items():
        path = ROOT / f"api/{language}.txt"
        recorded, current = set(path.read_text(encoding="utf-8").splitlines()), set(list_names())
        lines, lost = record.updated(recorded, current, gone)
        problems += [f"{language}: removed or changed, unannounced: {x}" for x in sorted(lost)]
        if options.record or options.release:
            lines = current | lost if options.release else lines
            path.write_text("".join(f"{x}\n" for x in sorted(lines)), encoding="utf-8")
        else:
            problems += [
                f"{language}: differs; see --record: {x}" for x in sorted(lines ^ recorded)
            ]
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
