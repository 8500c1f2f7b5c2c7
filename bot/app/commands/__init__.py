"""Every module here registers its commands when imported."""

from importlib import import_module
from pkgutil import iter_modules

GROUPS = {
    "battle": "Start, join, end and look back on a battle",
    "campaign": "This server's campaigns",
    "figure": "Reinforce or correct a battle's figures",
    "odds": "The chances of a roll, before it is made",
    "settings": "This server's default game and house rules",
    "warband": "Saved rosters",
}

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
