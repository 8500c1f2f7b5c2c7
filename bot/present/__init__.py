"""Events and state as cards, maps and charts."""
