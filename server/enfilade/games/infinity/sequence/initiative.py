"""The Initiative Roll, and the choices that follow from it."""

from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted, Rolled
from enfilade.engine.parameters import Alternative, Choice
from enfilade.games.infinity.events.turn import InitiativeSettled
from enfilade.games.infinity.rolls import D20, Throw, goal, successes
from enfilade.games.infinity.sequence.lieutenant import name_lieutenants
from enfilade.games.infinity.table import Table, opponent
from enfilade_protocol.base import Modifier


@dataclass(frozen=True, slots=True)
class TurnOrder:
    first_player: int


@dataclass(frozen=True, slots=True)
class DeploymentOrder:
    first_to_deploy: int
    edges: tuple[int, int]


def initiative(match: Match[Table]) -> Step[None]:
    if not match.table.scenario.full_rules:
        winner = _roll_off(match)
        match.emit(InitiativeSettled(winner, (0, 1), (winner, opponent(winner))))
        return
    yield from name_lieutenants(match)
    winner = _roll_off(match)
    loser = opponent(winner)
    both: list[Option[TurnOrder | DeploymentOrder]] = [
        *_turn_orders(winner),
        _deployment_order(match.table, winner),
    ]
    kept = yield from match.choose(winner, "Keep Initiative or Deployment", both)
    if isinstance(kept, TurnOrder):
        left = [_deployment_order(match.table, loser)]
        turns, deploys = kept, (yield from match.choose(loser, "You keep Deployment", left))
    else:
        turns = yield from match.choose(loser, "You keep Initiative", _turn_orders(loser))
        deploys = kept
    steps = (deploys.first_to_deploy, opponent(deploys.first_to_deploy)) * 2
    match.emit(InitiativeSettled(turns.first_player, deploys.edges, steps))


def _roll_off(match: Match[Table]) -> int:
    """Rolled again until someone wins. The Lieutenants' WIP stays private."""
    table = match.table
    wips = [_wip(table, seat) for seat in match.seats]
    while True:
        dice = [match.roll(1, D20) for _ in match.seats]
        throws = [Throw(wip, each.faces) for wip, each in zip(wips, dice, strict=True)]
        verdicts = [throws[seat].verdicts([throws[opponent(seat)]]) for seat in match.seats]
        for seat, wip in enumerate(wips):
            match.emit(
                Rolled(
                    f"{match.player(seat)}: Initiative Roll",
                    seat,
                    dice[seat],
                    verdicts=verdicts[seat],
                    terms=(Modifier(label="WIP", value=wip),),
                    goal=goal(wip),
                    private_terms=table.scenario.full_rules,
                )
            )
        for seat in match.seats:
            if successes(verdicts[seat]):
                match.emit(Noted(f"{match.player(seat)} wins the Initiative Roll.", seat))
                return seat


def _wip(table: Table, seat: int) -> int:
    """The Lieutenant's or, in a game without them, the best."""
    lieutenant = table.armies[seat].lieutenant
    return max(
        each.profile.wip for each in ([table[lieutenant]] if lieutenant else table.force(seat))
    )


def _turn_orders(seat: int) -> list[Option[TurnOrder]]:
    return [
        plain_option("Take the first turn", "support", TurnOrder(seat)),
        plain_option("Take the second turn", "support", TurnOrder(opponent(seat))),
    ]


def _deployment_order(table: Table, seat: int) -> Option[DeploymentOrder]:
    when = [Alternative(opponent(seat), "Deploy second"), Alternative(seat, "Deploy first")]
    where = [
        Alternative((0, 1) if edge == seat else (1, 0), label, polygon=table.scenario.zone(edge))
        for edge, label in enumerate(("South edge", "North edge"))
    ]
    first = Choice("when", "Order of deployment", when)
    edges = Choice("zone", "Your Deployment Zone", where[::-1] if seat else where)
    return Option(
        "Keep Deployment",
        "Keep Deployment",
        "support",
        lambda values: DeploymentOrder(values[first], values[edges]),
        [first, edges],
        hint="Choose your Deployment Zone, and who deploys first.",
    )
