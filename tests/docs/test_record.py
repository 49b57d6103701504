"""When the record of public names lets one go."""

import runpy
from pathlib import Path

import pytest

record = runpy.run_path(str(Path(__file__).parents[2] / "scripts/surface/record.py"))
RELEASED = {"ferrule.old", "ferrule.old takes x", "ferrule.older"}
ITEM = "### Removed or renamed\n\n- `ferrule.old`: call `ferrule.older`.\n"


def updated(recorded, current, changelog=""):
    return record["updated"](recorded, current, record["announced"](changelog))


def test_a_released_name_goes_with_its_entry_and_takes_no_other():
    assert updated(RELEASED, set(), f"## Unreleased\n\n{ITEM}") == ({"ferrule.older"},) * 2


@pytest.mark.parametrize(
    "changelog",
    [
        "## Unreleased\n\n- `ferrule.old`: it is faster.\n",
        "## Unreleased\n\n### Removed or renamed\n\n- `ferrule.old`\n",
        f"## Unreleased\n\n## 0.1.0\n\n{ITEM}",
    ],
)
def test_any_other_mention_does_not_count(changelog):
    assert updated(RELEASED, set(), changelog) == (RELEASED, RELEASED)


def test_a_name_that_was_never_released_changes_freely():
    assert updated({"f(a)", "+ g"}, {"f(a,b=1)", "h"}) == ({"f(a)", "+ f(a,b=1)", "+ h"}, set())
