"""/battle export."""

from bot.app.battle import current
from bot.app.commands import options
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.present.card import Card, File
from bot.present.english import counted
from bot.store.transfer.exports import BattleExport, battle_file


@command(
    "battle export", "The whole battle as a JSON file, whose dice anyone can check", heavy=True
)
async def export(request: Request, battle: options.BattleNumber = None) -> Card:
    shown = await current.shown(request, battle)
    log = current.each_entry(request, shown)
    name, data = await battle_file(f"battle-{shown.id}", BattleExport.of(shown, ()), log)
    how = (
        "To check its dice, run referee verify on the file."
        if shown.closed
        else "Its dice secret is left out until /battle end closes it."
    )
    return Card(
        f"Export of {' v '.join(shown.state.sides)}",
        [f"Battle {shown.id}, with {counted(shown.revision, 'action')}.", how],
        files=[File.of(name, data)],
    )
