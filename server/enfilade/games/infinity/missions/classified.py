"""Classified Objectives: choosing them in secret, and fulfilling them."""

from collections.abc import Iterable, Iterator, Sequence

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Rolled
from enfilade.games.infinity.army import Army
from enfilade.games.infinity.missions.hvt import hvts
from enfilade.games.infinity.missions.objectives import award
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import Scenario
from enfilade.games.infinity.sequence.ending import GAME_ENDS
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.sequence.positions import in_zone_of_control
from enfilade.games.infinity.sequence.secrets import write_down
from enfilade.games.infinity.sequence.survivors import survivors
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.tracker import BRIEFING
from enfilade_protocol.views import Note

DATA_SCAN = "Data Scan"
SABOTAGE = "Sabotage"
EXPERIMENTAL_DRUG = "Experimental Drug"
TELEMETRY = "Telemetry"
TEST_RUN = "Test Run"
EXTREME_PREJUDICE = "Extreme Prejudice"
ESPIONAGE = "HVT: Espionage"
RETROENGINEERING = "HVT: Retroengineering"
INOCULATION = "HVT: Inoculation"
DESIGNATION = "HVT: Designation"
SECURE_HVT = "Secure HVT"

AIMS = {
    DATA_SCAN: "A Hacker passes a WIP-3 Roll with an enemy model in its Zone of Control.",
    SABOTAGE: "Detonate a D-Charge on the scenery that you choose in the enemy's half.",
    EXPERIMENTAL_DRUG: "A Doctor or a Paramedic brings an ally back from Unconscious.",
    TELEMETRY: "Succeed against an enemy with Forward Observer or Spotlight.",
    TEST_RUN: "An Engineer gives an ally back a point of STR.",
    EXTREME_PREJUDICE: "Give an enemy the Coup de Grâce.",
    ESPIONAGE: "A Hacker passes a WIP-3 Roll with the enemy's HVT in its Zone of Control.",
    RETROENGINEERING: "An Engineer that touches the enemy's HVT passes a WIP+3 Roll.",
    INOCULATION: "A Doctor or a Paramedic that touches the enemy's HVT passes a WIP+3 Roll.",
    DESIGNATION: "Pass two Forward Observer or Spotlight rolls against the enemy's HVT.",
}
CHARTS = {
    f"Mk. {number}": [list(AIMS)[int(place)] for place in places]
    for number, places in enumerate(
        (
            "42051637518290693847",
            "64928075938361251704",
            "09240358371649175628",
            "76495683280127540931",
        ),
        1,
    )
}
"""Each chart's objectives for faces 1 to 20, given by their places in `AIMS`."""

DECK = "Classified Deck"
"""The book lists no cards, so it has what each chart has: every objective twice."""

CLASSIFIED = RULES.define(
    "Classified Objectives", "Each player has objectives of its own, in secret."
)


def is_set(table: Table, seat: int, objective: str) -> bool:
    return objective in table.armies[seat].secrets.classified


def fulfil(match: Match[Table], seat: int, objective: str, label: str = "") -> None:
    """It counts if the seat has it, and has not fulfilled it yet."""
    mission, left = match.table.scenario.mission, [*match.table.armies[seat].secrets.classified]
    if mission and objective in left:
        left.remove(objective)
        write_down(match, seat, classified=tuple(left))
        award(match, seat, f"Classified: {label or objective}", mission.classified_worth)


@CLASSIFIED.on(TABLE_SET)
def _select(table: Table, match: Match[Table]) -> Step[None]:
    offered = [plain_option(f"Chart {name}", "support", name) for name in CHARTS]
    offered.append(plain_option(DECK, "support", DECK, hint="Two cards of each objective."))
    title = "Pick a chart or the deck for your Classified Objectives"
    sources = yield from match.ask_all([_ask(seat, title, offered) for seat in match.seats])
    decks = {seat: [*AIMS] * 2 for seat in match.seats}
    for _ in range(table.scenario.mission.classified if table.scenario.mission else 0):
        title = "Keep one Classified Objective, in secret"
        asks = []
        for seat, (source,) in sources.items():
            two = _deal(match, seat, decks[seat]) if source == DECK else _roll(match, seat, source)
            options = [plain_option(each, "support", each, hint=AIMS[each]) for each in two]
            asks.append(_ask(seat, title, options))
        for seat, (kept,) in (yield from match.ask_all(asks)).items():
            write_down(match, seat, classified=(*match.table.armies[seat].secrets.classified, kept))


def _ask(seat: int, title: str, options: Sequence[Option[str]]) -> Ask[str]:
    return Ask(seat, title, [Question(title, options)])


def _deal(match: Match[Table], seat: int, deck: list[str]) -> Iterable[str]:
    """Two cards leave the deck, each by a die with as many faces as it has cards."""
    drawn = []
    for _ in range(2):
        die = match.roll(1, len(deck), secret_to=seat)
        drawn.append(deck.pop(die.total - 1))
        match.emit(Rolled(DECK, seat, die, outcome=drawn[-1]))
    return dict.fromkeys(drawn)


def _roll(match: Match[Table], seat: int, chart: str) -> Iterable[str]:
    """Two that differ."""
    drawn: dict[str, None] = {}
    while len(drawn) < 2:
        die = match.roll(1, D20, secret_to=seat)
        objective = CHARTS[chart][die.total - 1]
        match.emit(Rolled(f"Classified Chart {chart}", seat, die, outcome=objective))
        drawn[objective] = None
    return drawn


@CLASSIFIED.on(BRIEFING)
def _remind(scenario: Scenario, army: Army) -> Iterator[Note]:
    left = army.secrets.classified
    yield from (Note(label=name, detail=AIMS[name], tone="secret") for name in dict.fromkeys(left))
    if left:
        detail = "Counts for one of those if, at the end, only you are near the other's HVT."
        yield Note(label=SECURE_HVT, detail=detail)


@CLASSIFIED.on(GAME_ENDS)
def _secure(table: Table, match: Match[Table]) -> None:
    for seat, army in enumerate(table.armies):
        secured = _is_near_enemy_hvt(table, seat) and not _is_near_enemy_hvt(table, opponent(seat))
        if secured and army.secrets.classified:
            fulfil(match, seat, army.secrets.classified[0], SECURE_HVT)


def _is_near_enemy_hvt(table: Table, seat: int) -> bool:
    present = [each for each in survivors(table, seat) if each.on_table]
    return any(
        in_zone_of_control(h.body, t.body) for h in hvts(table, opponent(seat)) for t in present
    )
