"""The story's phrases. A side's name may be singular or plural, so no verb shows which."""

# By a blow's manner and result.
DONE = {
    ("melee", "out"): (
        "{by} cut down {on}", "{on} fell to {by}", "{by} felled {on}", "{by} made an end of {on}",
        "{on} went down before {by}", "{by} struck down {on}",
    ),
    ("melee", "hurt"): (
        "{by} wounded {on}", "{by} drew blood from {on}", "{on} took a wound from {by}",
        "{by} got through the guard of {on}",
    ),
    ("shot", "out"): (
        "{by} shot down {on}", "{on} fell to a shot from {by}", "{by} picked off {on}",
        "a shot from {by} felled {on}",
    ),
    ("shot", "hurt"): (
        "{by} wounded {on} with a shot", "a shot from {by} caught {on}", "{by} winged {on}",
    ),
    ("counter", "out"): ("{by} countered and felled {on}", "{on} fell to a counter from {by}"),
    ("counter", "hurt"): ("{by} countered and wounded {on}", "a counter from {by} hurt {on}"),
    ("blast", "out"): ("a blast from {by} felled {on}",),
    ("blast", "hurt"): ("a blast from {by} hurt {on}",),
    ("trap", "out"): ("a trap claimed {on}",),
    ("trap", "hurt"): ("a trap hurt {on}",),
    ("marked", "out"): ("{on} fell",),
    ("marked", "hurt"): ("{on} came to harm",),
}  # fmt: skip
# By the results of two figures' blows at each other.
TRADED = {
    ("hurt", "hurt"): ("{by} and {on} wounded each other", "{by} and {on} each drew blood"),
    ("hurt", "out"): ("{by} took a wound, but felled {on}", "though wounded, {by} cut down {on}"),
    ("out", "out"): ("{by} and {on} felled each other",),
}
HEAVY_SHOOTING = ("under the shooting, {toll}", "the shooting told: {toll}")
HEAVY_FIGHTING = (
    "in the press, {toll}", "the fighting was bloody: {toll}", "blow followed blow, and {toll}",
)  # fmt: skip
ONE_SIDED = (
    "{side} struck hard: {toll}", "before the attack of {side}, {toll}",
    "{side} had the best of it, and {toll}",
)  # fmt: skip
BOTH = {
    "vain shots": (
        "both sides shot, to no effect", "shots were traded, and nobody was hurt",
        "neither side's shooting did any harm",
    ),
    "advance": ("both sides advanced", "the two lines drew together", "each side came on"),
}  # fmt: skip
VAIN_SHOT = (
    "{by} shot at {on} without effect", "{on} came through a shot from {by} unharmed",
    "a shot from {by} left {on} untouched",
)  # fmt: skip
VAIN_SHOTS = (
    "{count} from {side} did no harm", "{side} shot, to no effect", "{by} took aim in vain",
    "nothing came of {count} from {side}",
)  # fmt: skip
VAIN_BLOW = ("{by} attacked {on} in vain", "{on} came to no harm from {by}")
VAIN_BLOWS = (
    "{count} were struck, and none did harm", "an exchange of blows came to nothing",
    "{by} fought without drawing blood",
)  # fmt: skip

# Of most of a side, and of a few figures.
SIDE_MOVED = {
    "advance": (
        "{side} advanced", "{side} came on", "{side} pressed forward", "{side} closed the distance",
    ),
    "retreat": ("{side} gave ground", "{side} drew back", "{side} backed away"),
    "shift": ("{side} shifted position", "{side} manoeuvred", "{side} changed ground"),
}  # fmt: skip
MOVED = {
    "advance": ("{who} went forward", "{who} moved up"),
    "retreat": ("{who} fell back", "{who} backed off"),
    "shift": ("{who} changed position", "{who} edged aside"),
    "arrive": ("{who} joined the fight", "{who} came on the scene"),
    "leave": ("{who} withdrew",),
    "rise": ("a correction brought back {who}",),
    "charge": ("{who} charged {whom}", "{who} rushed {whom}", "{who} set upon {whom}"),
    "close": ("{who} closed with {whom}", "{who} ran at {whom}", "{who} got in reach of {whom}"),
}
FEATS = {
    "held": ("{who} scored for holding ground", "{who} held on to score"),
    "taken": ("{who} took up the relic", "{who} seized the relic"),
    "dropped": ("the relic fell with {who}",),
    "escaped": ("{who} broke through and got away", "{who} slipped off the far edge"),
}
LEVEL = ("the sides were level on {what}, at {high}", "that left them level on {what}")
AHEAD = (
    "{ahead} led on {what}, {high} to {low}",
    "that left {ahead} ahead on {what} by {high} to {low}",
    "on {what} it was {high} to {low}, in favour of {ahead}",
)
