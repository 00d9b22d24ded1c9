"""Measures of the computer player. Each has `figures(size)`; docs/engine.md has their results."""
