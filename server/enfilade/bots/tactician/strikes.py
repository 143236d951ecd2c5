"""Attacks, defences and support, weighed by their previews."""

from collections.abc import Iterator

from enfilade.bots.tactician.situation import Plan, Situation
from enfilade_protocol import prompts
from enfilade_protocol.prompts import Intent, Option, Pick, Value

MOST_OPTIONS = 30
MOST_TARGETS = 3

WITHOUT_ODDS: dict[Intent, float] = {"attack": 0.08, "support": 0.01, "defend": 0.005}
"""What an option is taken to be worth when its preview does not say."""


def strikes(situation: Situation) -> Iterator[Plan]:
    options = [each for each in situation.options if each.intent in WITHOUT_ODDS]
    if situation.activating and situation.counsel.exposure:
        options = [each for each in options if each.intent == "attack" or not each.piece]
    situation.chance.shuffle(options)
    options.sort(key=lambda option: -WITHOUT_ODDS[option.intent])
    for option in options[:MOST_OPTIONS]:
        for pick in _picks(situation, option):
            preview = situation.preview(pick)
            if not preview.refusal:
                worth = situation.worth(preview) if preview.odds else _guess(situation, option)
                yield Plan(worth - _risk(situation, option, worth), pick)


def _guess(situation: Situation, option: Option) -> float:
    """A defence out of turn that shows no odds is likely to cost the piece its own turn."""
    return -1 if situation.reacting and option.intent == "defend" else WITHOUT_ODDS[option.intent]


def _risk(situation: Situation, option: Option, worth: float) -> float:
    """The answering fire that an attack will draw. Its own target's is partly beaten down."""
    exposure, piece = situation.counsel.exposure, option.piece
    if not (exposure and situation.activating and piece in situation.around.places):
        return 0
    return exposure * max(0, situation.watchers(piece) - min(1, 1.5 * worth))


def _picks(situation: Situation, option: Option) -> Iterator[Pick]:
    """The option as it stands, and with everything thrown at each of a few targets."""
    yield Pick(option=option.id)
    aimed = [
        parameter
        for parameter in option.parameters
        if isinstance(parameter, prompts.SplitParameter | prompts.PiecesParameter)
    ]
    if option.intent != "attack" or not aimed:
        return
    around = situation.around
    targets = [each for each in aimed[0].candidates if each in around.places]
    others = [each for each in targets if each not in aimed[0].default]
    for target in situation.chance.sample(others, min(len(others), MOST_TARGETS - 1)):
        values: dict[str, Value] = {
            each.name: {target: each.total}
            if isinstance(each, prompts.SplitParameter)
            else (target,)
            for each in aimed
        }
        yield Pick(option=option.id, values=values)
