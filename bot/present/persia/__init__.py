"""Persia as cards."""
