"""Persia: d12 fights in which only the defender rolls."""
