"""The parts of scripts/fit_coefficients.py."""
