"""What an Order's rolls hold in store for one trooper: MODs, Ranges and exact odds."""

from collections.abc import Iterator, Sequence

from enfilade.engine.state import PieceId
from enfilade.games.infinity.odds import (
    FACES,
    Defence,
    Rival,
    Volley,
    fates,
    success_chance,
)
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import Contest, plan
from enfilade.games.infinity.sequence.crossfire import is_stray
from enfilade.games.infinity.sequence.saves import (
    hit_by,
    saves_against,
    wounds_to_fell,
    wounds_to_kill,
)
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import gap, inches
from enfilade_protocol.prompts import Band, Forecast, Odds, Preview, Ranging, Stake


def forecast(scene: Scene, piece: PieceId) -> Preview:
    """The rolls that the piece makes or faces, if nothing more is declared in the scene's Order."""
    table, contests = scene.table, plan(scene, scene.order.declarations)
    own = [each.attempt for each in contests if each.attempt.roller == piece]
    own_first = sorted(contests, key=lambda each: each.attempt.roller != piece)
    forecasts = tuple(forecast_of(table, c) for c in own_first if c.attempt.involves(piece))
    ranges = tuple(_ranging(attempt) for attempt in own if attempt.ranges)
    touched = tuple(dict.fromkeys(each for attempt in own for each in attempt.caught))
    odds = _odds_for(scene, contests, piece)
    return Preview(forecasts=forecasts, odds=odds, ranges=ranges, touched=touched)


def forecast_of(table: Table, contest: Contest) -> Forecast:
    return Forecast(label=contest.title(table), terms=contest.attempt.terms, goal=_needs(contest))


def _odds_for(scene: Scene, contests: Sequence[Contest], piece: PieceId) -> tuple[Odds, ...]:
    """How its own rolls may go, then what may befall each of its victims, and itself."""
    table, odds, victims = scene.table, list[Odds](), list[PieceId]()
    for index, contest in enumerate(contests):
        attempt = contest.attempt
        if attempt.roller == piece and not attempt.void:
            odds += _of_the_roll(contests, index)
            victims += attempt.victims
    for victim in dict.fromkeys((*victims, piece)):
        told = _fates(table, contests, table[victim])
        stakes: dict[str, Stake | None] = {"wounded": "health", "Unconscious or Dead": "life"}
        stakes["Dead"] = None if "Unconscious or Dead" in told else "life"
        odds += [
            Odds(
                label=f"{table[victim].name} is {fate}",
                chance=chance,
                wanted=victim != piece,
                piece=victim,
                stake=stakes.get(fate, "state"),
            )
            for fate, chance in told.items()
        ]
    return tuple(odds)


def _needs(contest: Contest) -> str:
    attempt = contest.attempt
    if attempt.void or attempt.automatic:
        return contest.goal
    special = f", the best of {attempt.dice + attempt.knack.special_dice} dice"
    reroll = ", with a reroll (the odds spend it on a failure)"
    extras = special * bool(attempt.knack.special_dice) + reroll * attempt.knack.reroll
    return f"{attempt.dice} × {contest.goal}{extras}"


def _ranging(attempt: Attempt) -> Ranging:
    bands = tuple(Band(reach=inches(band.limit), modifier=band.mod) for band in attempt.ranges)
    label = attempt.mode.name if attempt.mode else attempt.declaration.skill.name
    assert attempt.sight is not None
    distance = gap(attempt.sight.viewer, attempt.sight.target)
    return Ranging(label=label, distance=distance, bands=bands)


def _of_the_roll(contests: Sequence[Contest], index: int) -> Iterator[Odds]:
    contest = contests[index]
    attempt = contest.attempt
    if (attempt.harmless or attempt.mode is None) and not attempt.automatic:
        rivals = [
            Rival(
                contests[each].value_against(index),
                contests[each].attempt.dice,
                contest.value_against(each),
                contests[each].attempt.knack,
            )
            for each in contest.rivals
        ]
        chance = success_chance(attempt.value, attempt.dice, rivals, attempt.knack)
        yield Odds(label=f"{attempt.declaration.name} succeeds", chance=chance, wanted=True)
    if attempt.bystanders and attempt.rolled:
        clear = sum(not is_stray(attempt, face) for face in FACES) / D20
        yield Odds(label="An ally is hit", chance=1 - clear**attempt.dice, wanted=False)


def threats(
    table: Table, contests: Sequence[Contest], victim: Trooper
) -> tuple[list[Volley], list[Defence]]:
    """The attacks on a trooper, and its own dice against them."""
    attacks = {
        index: each.attempt
        for index, each in enumerate(contests)
        if each.attempt.attacks(victim.id) and not (each.attempt.void or each.attempt.harmless)
    }
    if not attacks:
        return [], []
    volleys = [_volley(table, attempt, victim.id) for attempt in attacks.values()]
    defences = [
        Defence(
            each.attempt.dice,
            tuple(each.value_against(index) if index in each.rivals else 0 for index in attacks),
            each.attempt.knack,
        )
        for each in contests
        if each.attempt.roller == victim.id and each.attempt.rolled
    ]
    return volleys, defences


def _fates(table: Table, contests: Sequence[Contest], victim: Trooper) -> dict[str, float]:
    """Of an enemy's marker, whose profile is blank, only the chance of a hit is known."""
    volleys, defences = threats(table, contests, victim)
    if not volleys:
        return {}
    if not victim.profile.name:
        volleys = [volley.changed(hit=(), critical=()) for volley in volleys]
    return fates(volleys, defences, wounds_to_fell(victim), wounds_to_kill(table, victim))


def _volley(table: Table, attempt: Attempt, victim: PieceId) -> Volley:
    return Volley(
        None if attempt.automatic else attempt.value,
        attempt.dice,
        saves_against(hit_by(table, attempt, victim)),
        saves_against(hit_by(table, attempt, victim, critical=True)),
        attempt.knack,
    )
