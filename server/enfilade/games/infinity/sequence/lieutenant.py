"""The secret Lieutenant: naming one, and doing without."""

from collections.abc import Sequence

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match, Step
from enfilade.games.infinity.army import OrderMarker, pool_order
from enfilade.games.infinity.events.turn import LieutenantNamed
from enfilade.games.infinity.profiles import Training
from enfilade.games.infinity.sequence.survivors import is_in_touch
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

TITLE = "Name your Lieutenant, in secret"

TRAINING: Adjust[Trooper, None, Training] = Adjust()
"""The Training of an army's troopers, as the rules of its `commander` would have it."""


def name_lieutenants(match: Match[Table]) -> Step[None]:
    """Both seats are asked even if they have one candidate, or the pause would say so."""
    table = match.table
    eligible = {seat: [t for t in table.force(seat) if t.profile.may_lead] for seat in match.seats}
    yield from _name(match, [_ask(seat, candidates) for seat, candidates in eligible.items()])


def replace_lieutenant(match: Match[Table], seat: int) -> Step[None]:
    candidates = [
        trooper
        for trooper in match.table.force(seat)
        if (trooper.able or trooper.presence == "undeployed")
        and trooper.survives
        and trooper.profile.training == "Regular"
        and trooper.profile.type != "REM"
    ]
    candidates.sort(key=lambda trooper: not trooper.on_table)
    yield from _name(match, [_ask(seat, candidates)])


def lacks_lieutenant(table: Table, seat: int) -> bool:
    piece = table.armies[seat].lieutenant
    return table.scenario.full_rules and not (
        piece and is_in_touch(table[piece]) and table[piece].survives
    )


def commander(table: Table, seat: int) -> list[Trooper]:
    """The Lieutenant, as the bearer of a hook, while it is on the table and in no Null state."""
    piece = table.armies[seat].lieutenant
    return [table[piece]] if piece and table[piece].on_table and table[piece].survives else []


def training(table: Table, trooper: Trooper) -> Training:
    return TRAINING(commander(table, trooper.seat), None, trooper.profile.training)


def own_order(table: Table, trooper: Trooper) -> OrderMarker:
    """The Order that a trooper on the table gives by its Training."""
    if table.armies[trooper.seat].loss_of_lieutenant or training(table, trooper) == "Irregular":
        return OrderMarker("Irregular", trooper.id)
    return pool_order(trooper.group)


def _ask(seat: int, candidates: Sequence[Trooper]) -> Ask[Trooper | None]:
    options: list[Option[Trooper | None]] = [*map(_nomination, candidates)]
    options = options or [plain_option("Nobody can take command", "pass", None)]
    return Ask(seat, TITLE, [Question(TITLE, options)])


def _nomination(trooper: Trooper) -> Option[Trooper]:
    label = f"Name {trooper.true_name}"
    hint = f"WIP {trooper.profile.wip}. A Lieutenant must be on the table to give command."
    return Option(
        "Name Lieutenant", label, "support", lambda _: trooper, piece=trooper.id, hint=hint
    )


def _name(match: Match[Table], asks: Sequence[Ask[Trooper | None]]) -> Step[None]:
    answers = yield from match.ask_all(asks)
    for seat, (trooper,) in answers.items():
        if trooper:
            match.emit(LieutenantNamed(seat, trooper.id))
