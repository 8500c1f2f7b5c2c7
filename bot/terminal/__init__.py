"""The terminal table: lines in, cards out."""
