"""The parts of scripts/generate.py: the op table, and a module for each language."""
