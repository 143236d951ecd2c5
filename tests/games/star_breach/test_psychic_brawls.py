"""Bots who know every ability, in a town: whatever they cast, the table stays sound."""

from random import Random

import pytest

from enfilade.games.star_breach.battlefield import battlefield
from enfilade.games.star_breach.game import GAME
from enfilade.games.star_breach.psychic.schools import SCHOOL_OF
from enfilade.geometry import INCH, Cylinder, nearest_standing_place
from tests.games.star_breach.seance import gifted, psychic
from tests.games.star_breach.skirmish import Skirmish
from tests.harness.sitting import Sitting

QUIRKS = "Shadow Step", "Mech", "Weapons Mastery", "Natural Leader 1", "Ethereal Presence"
RELICS = "Black Mirror", "Self-Destructing Gauntlet", "Stone of Suffering", "Wings"


class Brawl(Skirmish):
    """Three psychics a side, a few inches apart, with real dice."""

    _face = Sitting._face
    only_scripted = paranoid = property(lambda self: False, lambda self, value: None)

    def __init__(self, seed):
        chance, town = Random(seed), battlefield(36 * INCH, seed % 3)

        def adept(x, y):
            body = Cylinder((x * INCH, y * INCH, chance.choice((0, 3 * INCH))), 127, 320)
            soldier = psychic(
                *chance.sample(list(SCHOOL_OF), 7),
                weapons=["Bolt Rifle", "Bolt Pistol", "Frag Grenade"],
                rules=[chance.choice(QUIRKS)],
                relics=[chance.choice(RELICS)],
                role="alpha",
                i=6,
                order=None,
            )
            _, *rest = gifted(soldier, skills=("Stealth 1",))
            return nearest_standing_place(town, body), *rest

        sides = ([adept(x, y) for x in (12, 18, 24)] for y in (14, 22))
        super().__init__(*sides, scenery=town.prisms, size=36, turn=5)


@pytest.mark.parametrize("seed", range(4))
def test_a_brawl_between_psychics_ends_cleanly_and_can_be_restored(seed):
    table = Brawl(seed)
    assert table.play_out()
    assert not [fault for each in table.checkpoints()[1:] for fault in GAME.audit(each)]
    table.check_restore()
