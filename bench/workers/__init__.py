"""One program for each contender."""
