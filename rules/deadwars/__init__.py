"""Deadwars: d6 skirmishes, decided by morale."""
