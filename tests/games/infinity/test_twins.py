"""Matches that differ only in seat 1's secrets must look the same to everyone else.

The prying seat is the random bot. The keeper takes defaults, and marches its pieces to the middle.
"""

from dataclasses import replace
from random import Random

import pytest

from enfilade.games.infinity.catalogue import ready_made
from enfilade.games.infinity.game import GAME
from enfilade.games.infinity.view import view
from enfilade_protocol.prompts import Pick
from enfilade_protocol.views import Note, PieceView
from tests.harness.sitting import Sitting, choose
from tests.harness.twins import assert_alike, assert_same_story

KEEPER = 1
ROSTER = ready_made()["ashfall-reavers"].model_dump(mode="json")
TROOPERS = ROSTER["troopers"]
*OTHERS, HUNTER, WRAITH = TROOPERS
SHOWN_BY_THE_RULES = {
    "marker": lambda table: any(
        each.profile.name in (HUNTER["name"], "Decoy") and each.presence in ("model", "dead")
        for each in table.force(KEEPER)
    ),
    "cost": lambda table: any(each.presence == "dead" for each in table.force(KEEPER)),
    "lieutenant": lambda table: any(each.null for each in table.force(KEEPER)),
    "hidden": lambda table: all(each.null for each in table.force(KEEPER) if each.tag),
}
TWISTS = {
    "marker": [*OTHERS, HUNTER | {"name": "Decoy", "bs": 5, "w": 2, "weapons": ["HMG"]}, WRAITH],
    "cost": [each | {"cost": each["cost"] - 1, "swc": 0} for each in TROOPERS],
    "lieutenant": TROOPERS,
    "hidden": [*OTHERS, HUNTER],
    "place": TROOPERS,
    "order": [*TROOPERS[3:][::-1], *TROOPERS[:3]],
}


def keep_quiet(sitting, secret):
    """Answers from public facts alone, except for the one secret that this twin changes."""
    prompt = sitting.prompt(KEEPER)
    options = [option for question in prompt.questions for option in question.options]
    if "Lieutenant" in prompt.title:
        drifters = [option for option in options if "Drifter" in option.label] or options
        sitting.answer(KEEPER, Pick(option=drifters[-(secret == "lieutenant")].id))
    elif prompt.title == "Deploy your troopers":
        sitting.answer(KEEPER, choose("Deploy", spots=deployment(sitting, options[0], secret)))
    elif prompt.title == "Spend an Order" and (march := next_march(sitting)):
        sitting.answer(KEEPER, march)
    else:
        sitting.accept_default(KEEPER)


def deployment(sitting, option, secret):
    """Along the table's clear border, by name, with the hidden trooper apart."""
    names = {HUNTER["name"]: "Decoy"}

    def public_key(spot):
        name = sitting.table[spot.piece].profile.name
        return spot.mode == "hidden", names.get(name, name)

    y = 8900 if sitting.table.armies[KEEPER].edge else 250
    spots = sorted(option.parameters[0].default, key=public_key)
    shift = 900 * (secret == "place")
    return [
        spot.model_copy(update={"at": (500 + 900 * n + shift * (spot.mode == "hidden"), y, 0)})
        for n, spot in enumerate(spots)
    ]


def next_march(sitting):
    table, prompt = sitting.table, sitting.prompt(KEEPER)
    ready = [each for each in table.force(KEEPER) if each.on_table and each.able]
    if not ready or not any(each.kind == "Regular" for each in table.armies[KEEPER].orders):
        return None
    piece = Random(prompt.id).choice(ready).id
    if f"move:{piece}" not in {option.id for option in prompt.questions[0].options}:
        return None
    route = sitting.referee.route(KEEPER, prompt.id, 0, f"move:{piece}", "path", [(4500, 4500, 0)])
    return choose("Move", piece, path=route.path)


def sit_twins(secret, seed, game=GAME):
    return [
        Sitting(
            game,
            "skirmish",
            forces=["meridian-lance", ROSTER | {"troopers": troopers}],
            seed=f"twins{seed}",
            table_seed=seed,
            paranoid=False,
        )
        for troopers in (TROOPERS, TWISTS[secret])
    ]


def play_twins(secret, seed, game=GAME, most_commands=60):
    """Gives the number of commands for which the twins were compared."""
    first, second = twins = sit_twins(secret, seed, game)
    shown = SHOWN_BY_THE_RULES.get(secret, lambda table: False)
    for played in range(most_commands):
        assert_alike(first, second, KEEPER)
        for twin, twist in zip(twins, (None, secret), strict=True):
            if twin.deciding[0] == KEEPER:
                keep_quiet(twin, twist)
            else:
                twin.let_bot_answer(0)
        if not first.deciding or (first.table.phase == "orders" and shown(first.table)):
            return played
    assert_same_story(first, second, KEEPER)
    return most_commands


@pytest.mark.rule("n3.private-information")
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("secret", TWISTS)
def test_twins_look_the_same_until_a_rule_reveals_the_difference(secret, seed):
    assert play_twins(secret, seed + 2 * list(TWISTS).index(secret)) > 12


@pytest.mark.parametrize("secret", ["hidden", "order"])
def test_the_suggested_deployment_tells_nothing_either(secret):
    twins = sit_twins(secret, 0)

    while twins[0].table.phase != "orders":
        for twin in twins:
            twin.accept_default(twin.deciding[0])

    assert_same_story(*twins, KEEPER)
    assert twins[0].views[0] == twins[1].views[0]


def test_a_leak_in_the_view_is_caught():
    def leaky_view(table, viewer):
        costs = Note(label=str(table.victory_points(KEEPER)))
        for entity in view(table, viewer):
            is_piece = isinstance(entity, PieceView)
            yield entity.model_copy(update={"badges": (costs,)}) if is_piece else entity

    with pytest.raises(AssertionError, match="can tell the twins apart"):
        play_twins("cost", 0, replace(GAME, view=leaky_view))


def test_a_leak_in_the_options_is_caught(monkeypatch):
    def too_knowing(table, seat):
        lurkers = [each for each in table.force(KEEPER) if each.presence == "hidden"]
        return table.with_army(seat, orders=()) if lurkers and seat != KEEPER else table

    monkeypatch.setattr("enfilade.games.infinity.sequence.turn.outlook", too_knowing)

    with pytest.raises(AssertionError, match="can tell the twins apart"):
        play_twins("hidden", 0)
