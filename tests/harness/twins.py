"""Twins: two matches that differ only in one seat's secrets must look the same to all others."""

from enfilade.engine.errors import Refusal
from enfilade_protocol.codec import encode
from enfilade_protocol.messages import Answer
from enfilade_protocol.prompts import Pick, PiecesParameter, SplitParameter

GUESSES = [f"p{n}" for n in (1, 5, 9, 12, 15, 20)] + [f"s{s}.{n}" for s in (0, 1) for n in (0, 7)]


def assert_alike(first, second, keeper):
    """Frames, fresh views, and the replies to prying, byte for byte, for all but the keeper."""
    for audience in first.record.audiences:
        if audience != keeper:
            assert _evidence(first, audience) == _evidence(second, audience), (
                f"{audience} can tell the twins apart"
            )


def assert_same_story(first, second, keeper):
    """What a reload or a replay tells, from the stored log."""
    histories = first.history(), second.history()
    for audience in first.record.audiences:
        if audience != keeper:
            assert histories[0].story(audience) == histories[1].story(audience)


def _evidence(sitting, audience):
    """Frames are only ever added, so the count and the last one cover them all, call by call."""
    frames = sitting.frames[audience]
    seen = [len(frames), encode(frames[-1]), encode(sitting.referee.snapshot(audience))]
    return seen + (list(_prying(sitting, audience)) if isinstance(audience, int) else [])


def _prying(sitting, seat):
    """A stale answer's reply, how far takebacks reach, and previews that guess at pieces' ids."""
    try:
        sitting.referee.judge(seat, Answer(id="pry", prompt=0, picks=(), nonce="pry"))
    except Refusal as refusal:
        yield refusal.code, refusal.reason
    yield [each.frames for each in sitting.record.revocable(seat)]
    prompt = sitting.prompt(seat)
    yield prompt
    for index, question in enumerate(prompt.questions if prompt else ()):
        for option in question.options[:12]:
            for values in _guesses(option):
                yield encode(sitting.preview(seat, Pick(option=option.id, values=values), index))


def _guesses(option):
    yield {}
    for parameter in option.parameters:
        if isinstance(parameter, PiecesParameter):
            yield from ({parameter.name: [guess]} for guess in GUESSES)
        elif isinstance(parameter, SplitParameter):
            yield from ({parameter.name: {guess: 1}} for guess in GUESSES)
