"""The vocabulary of the psychic tests, on top of `skirmish`."""

from dataclasses import replace

from enfilade.games.star_breach.catalogue import Recruit, warband_lists
from enfilade.games.star_breach.outfitting import outfit
from tests.games.star_breach.skirmish import A, model
from tests.harness.sitting import choose


def gifted(soldier, **profile):
    """The model with other fields in its profile."""
    at, plain, state = soldier
    return at, replace(plain, **profile), state


def psychic(*abilities, at=(10, 10), weapons=(), rules=(), **more):
    return gifted(model(at, *weapons, rules=["Psychic", *rules], **more), abilities=abilities)


def cast(ability, caster=A, **values):
    return choose(f"Cast: {ability}", caster, **values)


def totalling(total):
    """The dice that give a model of initiative 3 this total."""
    return [(total - 3) // 2, (total - 2) // 2]


def succeed(table, choice, power, *then, dice=()):
    """Casts with exactly the power level needed, which the preview must state."""
    assert needs(table, choice) == power
    return table.play(choice, *then, dice=[*totalling(power), *dice])


def needs(table, choice):
    preview = table.preview(table.deciding[0], choice)
    assert not preview.refusal, preview.refusal
    return int(preview.forecasts[0].goal.split()[2])


def healths(table, *pieces):
    return [table[piece].health for piece in pieces]


def profile_of(table, piece):
    now = table.stats(piece)
    return now.move, now.initiative, now.armour


def until_turn(table, turn):
    """Everyone takes the default, which is to go Down, pass or decline."""
    while table.table.turn < turn:
        table.accept_default(table.deciding[0])
    return table


def fielded(warband, **recruit):
    return outfit(warband_lists()[warband], Recruit(**recruit))
