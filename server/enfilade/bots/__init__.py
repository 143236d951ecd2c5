"""Players that see only a seat's view."""

from enfilade.bots.bot import Bot
from enfilade.bots.random_bot import play_at_random
from enfilade.bots.tactician import play_tactically
from enfilade.engine.errors import Refusal

BOTS: dict[str, Bot] = {"random": play_at_random, "tactician": play_tactically}


def find_bot(name: str) -> Bot:
    if name not in BOTS:
        raise Refusal(f"The bot must be one of {', '.join(BOTS)}; not {name!r}.", "not_found")
    return BOTS[name]
