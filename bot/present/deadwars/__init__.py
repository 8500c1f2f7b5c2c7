"""Deadwars as cards."""
