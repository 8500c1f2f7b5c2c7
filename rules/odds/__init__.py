"""What the odds of both games are built from. docs/odds.md gives the method."""
