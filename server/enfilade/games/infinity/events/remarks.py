"""A line of the log about one trooper."""

from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Tone
from enfilade_protocol.narration import Remark


def remark(trooper: Trooper, viewer: Viewer, deed: str, tone: Tone = "plain") -> Remark:
    handle = viewer.handle(trooper.id)
    return Remark(text=f"{trooper.name} {deed}.", seat=trooper.seat, piece=handle, tone=tone)
