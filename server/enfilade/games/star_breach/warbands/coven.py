"""The Coven Empire."""

from collections.abc import Iterator

from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.events.soldiers import Affected, Did
from enfilade.games.star_breach.profiles import Stats
from enfilade.games.star_breach.rulebook import AURAS, RULES, Aura, Battle
from enfilade.games.star_breach.rules.auras import over_friends
from enfilade.games.star_breach.rules.consumables import boosting, consumable
from enfilade.games.star_breach.rules.relics import define_flight, define_salve
from enfilade.games.star_breach.rules.weapons import silencing
from enfilade.games.star_breach.sequence.combat import COMBAT_TERMS, LOST_LAST_ROUND
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.rolls import waiving
from enfilade.games.star_breach.sequence.turns import TURN_STARTED
from enfilade.games.star_breach.sequence.wounds import ON_HIT, Hit
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import CHANGES, changing
from enfilade.games.star_breach.table import Effect, Soldier, Table, Warband

EMP_BARRAGE = RULES.define(
    "EMP Barrage", "As the battle opens, each enemy that rolls a 4 or more cannot shoot that turn."
)
JAMMED = silencing(RULES.define("Jammed", "Cannot shoot this turn."))


@EMP_BARRAGE.on(TURN_STARTED)
def _barrage(bearer: Warband, match: Battle) -> None:
    table = match.table
    if table.turn != table.opening_turn:
        return
    for seat in match.seats:
        if enemies := [each for each in table.enemies(bearer.seat) if each.seat == seat]:
            dice = match.roll(len(enemies), 6)
            jammed = [enemy for enemy, face in zip(enemies, dice.faces, strict=True) if face >= 4]
            match.emit(
                Rolled(
                    f"{EMP_BARRAGE.name} on {match.player(seat)}’s warband",
                    bearer.seat,
                    dice,
                    verdicts=tuple("success" if face >= 4 else "failure" for face in dice.faces),
                    goal="4 or more",
                    outcome=f"Jammed: {', '.join(each.name for each in jammed) or 'nobody'}",
                ),
                *(Affected(each.id, Effect(JAMMED.name, table.turn_end)) for each in jammed),
            )


DEATH_BEFORE_DISHONOR = RULES.define(
    "Death Before Dishonor",
    "No penalty for losing a round of close combat. A first kill there earns +1 initiative.",
)
waiving(DEATH_BEFORE_DISHONOR, COMBAT_TERMS, LOST_LAST_ROUND)
HONOURED = changing(RULES.define("Honoured", "+1 initiative."), initiative=1)


@DEATH_BEFORE_DISHONOR.on(ON_HIT)
def _win_honour(bearer: Soldier, hit: Hit) -> None:
    table = hit.match.table
    won = hit.kind == "combat" and table[bearer.id].alive and not table[hit.target.id].alive
    if won and HONOURED.name not in bearer.rules:
        told = Did(bearer.id, "wins honour: +1 initiative.", "good")
        hit.match.emit(Affected(bearer.id, Effect(HONOURED.name)), told)


HOVER_DRONE = RULES.define("Hover Drone", '+2 initiative within 3" of a friend that is no drone.')


@HOVER_DRONE.on(CHANGES)
def _guided(bearer: Soldier, table: Table) -> Iterator[Stats]:
    guides = (each for each in table.friends(bearer) if HOVER_DRONE.name not in each.rules)
    if near(bearer, guides, 3):
        yield Stats(initiative=2)


SHIELD_GENERATOR = RULES.define("Shield Generator", '+1 armour for it and friends within 6".')
SHIELDED = changing(RULES.define("Shielded", "+1 armour."), armour=1)


@SHIELD_GENERATOR.on(AURAS)
def _shield(bearer: Soldier, table: Table) -> Iterator[Aura]:
    yield over_friends(table, bearer, 6, SHIELDED)


define_flight("Hover Engine")
define_salve("Life Pack", 4)

consumable(
    RULES.define(
        "Icon of the Emperor",
        "Once, on going Down by choice: +1 movement and +1 initiative for the turn.",
    ),
    WHILE_DOWN,
    boosting(changing(RULES.define("Devout", "+1 movement and initiative."), move=1, initiative=1)),
)
