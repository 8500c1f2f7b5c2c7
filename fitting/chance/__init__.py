"""Fitting `rules.computer.chance` to self-play."""
