"""What a record in api/ promises, and what it becomes."""

import re

NEW = "+ "  # Before a name that no release has had.


def extends(current: str, recorded: str) -> bool:
    """Whether it is the same function with further parameters, all of which have defaults."""
    if recorded.endswith(" const") and current.endswith(" const"):
        current, recorded = current.removesuffix(" const"), recorded.removesuffix(" const")
    start = recorded.removesuffix(")")
    if start == recorded or not current.startswith(start):
        return False
    added = re.sub(r"[({<][^(){}<>]*[)}>]", "", current[len(start) : -1])
    first, *others = added.split(",")
    return ("=" in first if start.endswith("(") else not first) and all("=" in x for x in others)


def announced(changelog: str) -> list[str]:
    """The names that start an item under "Removed or renamed" in the unreleased section."""
    unreleased = re.search(r"^## Unreleased$(.*?)(?=^## |\Z)", changelog, re.M | re.S)
    text = unreleased[1] if unreleased else ""
    section = re.search(r"^### Removed or renamed$(.*?)(?=^#|\Z)", text, re.M | re.S)
    starts = re.findall(r"^- ((?:`[^`]+`(?:, )?)+): \S", section[1] if section else "", re.M)
    return [name for start in starts for name in re.findall(r"`([^`]+)`", start)]


def updated(record: set[str], current: set[str], gone: list[str]) -> tuple[set[str], set[str]]:
    """The record for the current names, and the released ones that are lost without a word."""
    released = {line for line in record if not line.startswith(NEW)}
    missing = {
        line
        for line in released - current
        if not any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line) for name in gone)
    }
    new = current - released
    lost = {old for old in missing if not any(extends(line, old) for line in new)}
    return released & current | missing | {NEW + line for line in new}, lost
