"""Attacks, defences and support, weighed by their previews."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations

from enfilade.bots.tactician.scenery import INCH
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade_protocol import prompts
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Intent, Option, Pick, Preview, Value

MOST_OPTIONS = 30
MOST_TARGETS = 5
A_HUDDLE = 4 * INCH

WITHOUT_ODDS: dict[Intent, float] = {"attack": 0.08, "support": 0.01, "defend": 0.005}
"""What an option is taken to be worth when its preview does not say."""
A_WHOLE_FIGHT = 1.6
"""A charge's odds are for its first blows."""


def strikes(situation: Situation, options: Iterable[Option]) -> Iterator[Plan]:
    options = [each for each in options if each.intent in WITHOUT_ODDS]
    if situation.activating and situation.counsel.exposure:
        options = [each for each in options if each.intent == "attack" or not each.piece]
    if len(options) > MOST_OPTIONS:
        situation.chance.shuffle(options)
    options.sort(key=lambda option: -WITHOUT_ODDS[option.intent])
    for option in options[:MOST_OPTIONS]:
        for values in ({}, *_other_aims(situation, option)):
            yield from strike(situation, option, values)


def strike(situation: Situation, option: Option, values: dict[str, Value]) -> Iterator[Plan]:
    """Nothing, if it would be refused."""
    pick = Pick(option=option.id, values=values)
    preview = situation.preview(pick)
    if not preview.refusal:
        worth = situation.worth(preview) if preview.odds else _guess(situation, option)
        if charge_end(preview) and not situation.counsel.exposure:
            worth *= A_WHOLE_FIGHT
        yield Plan(worth - _risk(situation, option, worth), pick, preview)


def charge_end(preview: Preview) -> Point | None:
    return next((mark.points[-1] for mark in preview.marks if mark.style == "path"), None)


def _guess(situation: Situation, option: Option) -> float:
    """A defence out of turn that shows no odds is likely to cost the piece its own turn."""
    return -1 if situation.reacting and option.intent == "defend" else WITHOUT_ODDS[option.intent]


def _risk(situation: Situation, option: Option, worth: float) -> float:
    """The answering fire that an attack will draw. Its own target's is partly beaten down."""
    exposure, piece = situation.counsel.exposure, option.piece
    if not (exposure and situation.activating and piece in situation.around.places):
        return 0
    return exposure * max(0, situation.watchers(piece) - min(1, 1.5 * worth))


def _other_aims(situation: Situation, option: Option) -> Iterator[dict[str, Value]]:
    """Everything thrown at each of a few targets, or laid on each of a few places."""
    around = situation.around
    aimed = [
        each
        for each in option.parameters
        if isinstance(each, prompts.SplitParameter | prompts.PiecesParameter)
    ]
    if aimed:
        others = (
            around.pieces[each]
            for each in aimed[0].candidates
            if each in around.places and each not in aimed[0].default
        )
        frailest = sorted(others, key=lambda piece: -situation.stakes.of_wounds(piece, 1))
        for target in frailest[:MOST_TARGETS]:
            yield {
                each.name: {target.id: each.total}
                if isinstance(each, prompts.SplitParameter)
                else (target.id,)
                for each in aimed
            }
    laid = [each for each in option.parameters if isinstance(each, prompts.TemplateParameter)]
    if laid and option.intent == "attack":
        for spot in _marks(situation, laid[0])[:MOST_TARGETS]:
            yield {each.name: spot for each in laid}


def _marks(situation: Situation, template: prompts.TemplateParameter) -> list[Point]:
    """Between enemies that stand together, and then on single ones, the frailest first."""
    reach = template.reach + A_HUDDLE / 2
    foes = sorted(situation.around.foes, key=lambda piece: -situation.stakes.of_wounds(piece, 1))
    near = [each.at for each in foes if each.at and math.dist(each.at, template.origin) < reach]
    between = [
        ((a[0] + b[0]) // 2, (a[1] + b[1]) // 2, a[2])
        for a, b in combinations(near, 2)
        if math.dist(a, b) < A_HUDDLE + INCH
    ]
    return [spot for spot in (*between[:2], *near) if spot != template.default]
