"""The tap panel: a private card that builds a fight from menus and buttons."""
