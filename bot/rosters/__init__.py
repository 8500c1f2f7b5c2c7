"""Typed text and spreadsheets, read as fighters."""
