"""The odds of a preview, against sums done by hand and against Resolution with the real dice."""

import math
from collections import Counter
from itertools import count
from types import SimpleNamespace

import pytest

from enfilade.engine.dice import Dice, seeded_dice
from enfilade.engine.events import TableEvent
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.sequence.contests import plan
from enfilade.games.infinity.sequence.damage import take_hits
from enfilade.games.infinity.sequence.declarations import Order
from enfilade.games.infinity.sequence.forecast import forecast
from enfilade.games.infinity.sequence.resolution import hits_of
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.throwing import throw_all
from enfilade.games.infinity.skills.bs_attack import BS_ATTACK, BsAttack
from enfilade.games.infinity.skills.dodge import DODGE, Dodge
from enfilade_protocol.views import MatchView
from tests.games.infinity.battle import NORTH, dodge, move, shoot

MODES = {mode.name: mode for weapon in armoury().values() for mode in weapon.modes}
TRIALS = 1200


def told(preview):
    return {each.label: pytest.approx(each.chance) for each in preview.odds}


def test_an_attack_s_preview_has_its_odds_and_its_ranges(battle):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 20), name="Target", facing=NORTH)

    preview = battle.preview(shooter, shoot({target: 2}))

    wound = 1 / 20 + 14 / 20 * 12 / 20
    assert told(preview) == {
        "Target A is Unconscious or Dead": 1 - (1 - wound) ** 2,
        "Target A is Dead": wound**2,
    }
    assert all(each.wanted for each in preview.odds)
    assert [band.modifier for band in preview.ranges[0].bands] == [3, -3, -6]


def test_an_aro_s_preview_has_the_odds_of_dodging_and_of_dying(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    target = battle.reactive((10, 15), name="Target")
    battle.declare(gunner, shoot({target: 1}, "Chain Rifle"))

    preview = battle.preview(target, dodge())

    assert told(preview) == {
        "Dodge succeeds": 0.5,
        "Target A is Unconscious or Dead": 0.5 * 0.6,
        "Target A is Dead": 0,
    }
    assert [each.wanted for each in preview.odds] == [True, False, False]


def test_a_dodge_is_one_die_against_two_aros(battle):
    runner = battle.active((10, 10), ph=2)
    guards = [battle.reactive((x, 20)) for x in (8, 12)]
    battle.declare(runner, move((10, 11)))
    battle.react({guard: shoot(runner) for guard in guards})

    odds = told(battle.preview(runner, dodge()))

    assert odds["Dodge succeeds"] == ((5 / 20) ** 2 + (19 / 20) ** 2) / 20


@pytest.mark.parametrize("arm", [0, 6])
def test_the_odds_say_nothing_of_what_is_under_a_marker(battle, arm):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    target = battle.reactive((10, 14))
    battle.reactive((10, 17), marker="Camouflage", arm=arm)

    odds = told(battle.preview(gunner, shoot({target: 1}, "Chain Rifle")))

    assert {k: v for k, v in odds.items() if "Marker" in k} == {"Camouflage Marker B is hit": 1}


class Trial:
    """Enough of a match to resolve one Order, with the engine's own dice and no log."""

    def __init__(self, table, faces):
        self.table, self.faces = table, faces

    def roll(self, dice, sides, secret_to=None):
        return Dice("public", 0, sides, tuple(next(self.faces) for _ in range(dice)))

    def emit(self, event):
        if isinstance(event, TableEvent):
            self.table = event.apply(self.table)


def befallen(trooper):
    fates = ["wounded"] * (trooper.null or trooper.wounds_lost > 0)
    fates += ["Unconscious or Dead"] * trooper.null + ["Dead"] * (trooper.presence == "dead")
    return [f"{trooper.name} is {fate}" for fate in (*fates, *trooper.states)]


@pytest.mark.parametrize(
    ("weapon", "shares", "replies"),
    [
        (
            "Hyper-Rapid Magnetic Cannon (AP)",
            (3, 2),
            ("Missile Launcher (Antitank)", "Sniper Rifle"),
        ),
        ("Plasma Rifle (Blast)", (2, 1), ("Dodge", "Breaker Rifle")),
        ("Heavy Flamethrower", (1,), ("Dodge", "Adhesive Launcher")),
        ("Dodge", (), ("Light Flamethrower", "K1 Sniper Rifle")),
        ("Flash Pulse", (1,), ("E/M Grenades",)),
    ],
)
def test_the_engine_s_dice_converge_on_the_odds(battle, weapon, shares, replies):
    actor = battle.active((10, 10), name="Actor", arm=3, bts=3, w=2, ph=12)
    targets = [battle.reactive(at, arm=2, w=w) for at, w in [((10, 14), 2), ((10.9, 17), 1)]]

    def declared(piece, name, shares):
        return (
            Dodge(DODGE, piece)
            if name == "Dodge"
            else BsAttack(BS_ATTACK, piece, MODES[name], shares)
        )

    declarations = (
        declared(actor, weapon, dict(zip(targets, shares, strict=False))),
        *(declared(each, reply, {actor: 1}) for each, reply in zip(targets, replies, strict=False)),
    )
    table = battle.sitting.table
    scene = Scene(table, Order(0, (actor,), declarations))
    contests, seen = plan(scene, declarations), Counter()
    face, record = seeded_dice(weapon), SimpleNamespace(chairs=())
    faces = (face(record, "public", index, 20) for index in count())

    for _ in range(TRIALS):
        trial = Trial(table, faces)
        with pytest.raises(StopIteration) as unasked:
            next(throw_all(trial, contests))
        outcomes = unasked.value.value
        assert not list(take_hits(trial, [hit for one in outcomes for hit in hits_of(table, one)]))
        seen.update(fate for piece in (actor, *targets) for fate in befallen(trial.table[piece]))
        seen["Dodge succeeds"] += outcomes[0].succeeded

    odds = forecast(scene, actor).odds
    assert not any(each.attempt.void for each in contests)
    assert len(odds) >= 2
    for each in odds:
        sigma = math.sqrt(each.chance * (1 - each.chance) / TRIALS)
        assert seen[each.label] / TRIALS == pytest.approx(each.chance, abs=4 * sigma), each.label


def test_the_result_sets_the_wounds_done_against_those_expected(lesson):
    shooter, target = lesson.active((10, 10)), lesson.reactive((10, 20))

    lesson.order(shooter, shoot({target: 1}), dice=[5, 1])

    # 14 faces hit and 12 of the 20 ARM Rolls fail; one more face is a Critical.
    assert lesson.sitting.table.armies[0].luck == (1, 470)
    (match,) = lesson.seen_by("spectator", MatchView)
    assert [score.notes for score in match.result.scores] == [
        ("Wounds done: 1, where average dice do 0.5.",),
        (),
    ]
