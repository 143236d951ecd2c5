"""Matches that differ only in seat 1's secrets must look the same to everyone else.

The prying seat is the random bot. The keeper takes defaults, and marches its pieces to the middle.
"""

from dataclasses import replace
from random import Random

import pytest

from enfilade.games.infinity.catalogue import factions
from enfilade.games.infinity.game import GAME
from enfilade.games.infinity.sequence.survivors import victory_points
from enfilade.games.infinity.view import view
from enfilade_protocol.prompts import Pick
from enfilade_protocol.views import Note, PieceView
from tests.games.infinity.battle import Battle, discover
from tests.harness.duel import in_one_part
from tests.harness.sitting import Sitting, choose
from tests.harness.twins import assert_alike, assert_same_story

KEEPER = 1
FACTION = factions()["Ashfall Free Companies"]


def line(unit, option, group=1):
    return {"unit": unit, "option": option, "group": group}


def discounted(unit):
    options = [each.model_dump() | {"cost": each.cost - 1, "swc": 0} for each in unit.options]
    return unit.model_dump() | {"options": options}


LEADER, DRIFTER = line("Drifter", "Lieutenant"), line("Drifter", "Rifle")
OTHERS = [line("Drifter", "HMG"), line("Stalker", "Rifle", 2), line("Trapper", "Rifle", 2)]
HUNTER, WRAITH = line("Hull Hunter", "AP Rifle"), line("Wraith", "Rifle")
TROOPERS = [LEADER, DRIFTER, *OTHERS, HUNTER, WRAITH]
TWISTS = {
    "marker": {"troopers": [LEADER, DRIFTER, *OTHERS, line("Stalker", "Sniper Rifle"), WRAITH]},
    "cost": {"units": [discounted(unit) for unit in FACTION.units]},
    "lieutenant": {"troopers": [DRIFTER, LEADER, *OTHERS, HUNTER, WRAITH]},
    "hidden": {"troopers": TROOPERS[:-1]},
    "place": {},
    "order": {"troopers": [*TROOPERS[2:][::-1], LEADER, DRIFTER]},
    "group": {"troopers": [*TROOPERS[:-1], line("Wraith", "Rifle", 2)]},
    "reserve": {},
    "decoy": {},
}


def is_open(piece):
    return piece.presence in ("model", "dead")


def is_ambush(piece):
    return piece.profile.name in ("Trapper", "Decoy")


def is_secret_marker(piece):
    return piece.group == 0 and "Camouflage" in piece.profile.skills


SHOWN_BY_THE_RULES = {
    "marker": lambda pieces: any(is_secret_marker(each) and is_open(each) for each in pieces),
    "cost": lambda pieces: any(each.null for each in pieces),
    "lieutenant": lambda pieces: any(each.null for each in pieces),
    "hidden": lambda pieces: sum(each.null for each in pieces) > 2,
    "decoy": lambda pieces: any(is_ambush(each) and is_open(each) for each in pieces),
}


def keep_quiet(sitting, secret):
    """Answers from public facts alone, except for the one secret that this twin changes."""
    prompt = sitting.prompt(KEEPER)
    if prompt.title.startswith("Deploy your") and prompt.questions[0].options[0].parameters:
        sitting.answer(KEEPER, deployment(sitting, prompt, secret))
    elif "Lieutenant" in prompt.title and sitting.table.phase == "orders":
        sitting.answer(KEEPER, Pick(option=prompt.questions[0].options[0].id))
    elif prompt.title == "Spend an Order" and (march := next_march(sitting)):
        sitting.answer(KEEPER, march)
    else:
        sitting.accept_default(KEEPER)


def deployment(sitting, prompt, secret):
    """Along the table's clear border, by what is public, with the hidden trooper apart."""

    def public_key(spot):
        piece = sitting.table[spot.piece]
        if is_ambush(piece):
            return 0, (piece.role == "decoy") == (secret == "decoy")
        return 1, piece.group, spot.mode or "", spot.mode or piece.profile.weapons[0].name

    y = 8900 if sitting.table.armies[KEEPER].edge else 250
    suggested = prompt.questions[0].options[0].parameters[0].default
    hidden = [spot for spot in suggested if spot.mode == "hidden"]
    seen = sorted((spot for spot in suggested if spot not in hidden), key=public_key)
    spots = [spot.model_copy(update={"at": (500 + 900 * n, y, 0)}) for n, spot in enumerate(seen)]
    lair = (8600 if secret == "place" else 7700, y, 0)
    spots += [spot.model_copy(update={"at": lair}) for spot in hidden]
    keeps_back = secret == "reserve" and seen
    return choose("Deploy", spots=spots, **({"reserve": [hidden[0].piece]} if keeps_back else {}))


def next_march(sitting):
    table, prompt = sitting.table, sitting.prompt(KEEPER)
    pools = {each.group for each in table.armies[KEEPER].orders_of("Regular")}
    ready = [t for t in table.force(KEEPER) if t.on_table and t.group in pools and not is_ambush(t)]
    piece = Random(prompt.id).choice(ready).id if ready else None
    if f"move:{piece}" not in {each.id for each in prompt.questions[0].options if not each.barred}:
        return None
    route = sitting.referee.route(KEEPER, prompt.id, 0, f"move:{piece}", "path", [(4500, 4500, 0)])
    return choose("Move", piece, path=route.path)


def sit_twins(secret, seed, game=GAME):
    roster = {"faction": FACTION.name, "troopers": TROOPERS}
    return [
        Sitting(
            game,
            "skirmish",
            forces=["meridian-lance", roster | twist],
            seed=f"twins{seed}",
            table_seed=seed,
            paranoid=False,
        )
        for twist in ({}, TWISTS[secret])
    ]


def play_twins(secret, seed, game=GAME, most_commands=50):
    """Gives the number of commands for which the twins were compared."""
    first, second = twins = sit_twins(secret, seed, game)
    shown = SHOWN_BY_THE_RULES.get(secret, lambda pieces: False)
    for played in range(most_commands):
        assert_alike(first, second, KEEPER)
        for twin, twist in zip(twins, (None, secret), strict=True):
            if twin.deciding[0] == KEEPER:
                keep_quiet(twin, twist)
            else:
                twin.let_bot_answer(0)
        if not first.deciding or shown(first.table.pieces(KEEPER)):
            return played
    assert_same_story(first, second, KEEPER)
    return most_commands


@pytest.mark.rule("n3.private-information")
@pytest.mark.parametrize("secret", TWISTS)
def test_twins_look_the_same_until_a_rule_reveals_the_difference(secret):
    assert play_twins(secret, list(TWISTS).index(secret)) > 12


@pytest.mark.parametrize("secret", ["hidden", "order"])
def test_the_suggested_deployment_tells_nothing_either(secret):
    twins = sit_twins(secret, 0)

    while twins[0].table.phase != "orders":
        for twin in twins:
            twin.accept_default(twin.deciding[0])

    assert_same_story(*twins, KEEPER)
    assert twins[0].views[0] == twins[1].views[0]


def test_a_leak_in_the_view_is_caught():
    def leaky_view(viewer, table):
        costs = Note(label=str(victory_points(table, KEEPER)))
        for entity in viewer.sees(view(table)):
            is_piece = isinstance(entity, PieceView)
            yield entity.changed(badges=(costs,)) if is_piece else entity

    with pytest.raises(AssertionError, match="can tell the twins apart"):
        play_twins("cost", 0, replace(GAME, view=in_one_part(leaky_view)))


def test_a_leak_in_the_options_is_caught(monkeypatch):
    def too_knowing(table, seat):
        lurkers = [each for each in table.force(KEEPER) if each.presence == "hidden"]
        return table.with_army(seat, orders=()) if lurkers and seat != KEEPER else table

    monkeypatch.setattr("enfilade.games.infinity.sequence.turn.outlook", too_knowing)

    with pytest.raises(AssertionError, match="can tell the twins apart"):
        play_twins("hidden", 0)


def test_the_mods_against_a_marker_name_nothing_that_it_hides():
    def failed_discovery(*equipment):
        battle = Battle()
        seeker = battle.active((10, 10))
        marker = battle.reactive((10, 20), marker="Camouflage", equipment=equipment)
        preview = battle.preview(seeker, discover(marker))
        battle.order(seeker, discover(marker), dice=[20])
        return preview, battle.sitting.heard(0), battle.rolls(seeker)[0].terms

    assert failed_discovery() == failed_discovery("ODD")
