"""Ferrule's benchmark against its peers; docs/benchmarks.md has the method."""
