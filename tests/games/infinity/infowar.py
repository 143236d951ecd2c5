"""The vocabulary of hacking tests."""

from tests.games.infinity.battle import skill

STANDARD, PLUS = "Hacking Device", "Hacking Device Plus"
ASSAULT, DEFENSIVE = "Assault Hacking Device", "Defensive Hacking Device"
HEAVY = {"type": "HI", "hackable": True, "bts": 3, "w": 2}
TAG = {"type": "TAG", "hackable": True, "bts": 6, "w": 3, "mov": (6, 4), "cc": 18, "wip": 13}
RESET = skill("Reset")


def hack(program, targets):
    """With one die at one target, or a dictionary of shares."""
    return skill(program, targets=targets if isinstance(targets, dict) else {targets: 1})


def hacker_and(battle, device, at=(10, 16), **enemy):
    hacker = battle.active((10, 10), equipment=[device], wip=14)
    return hacker, battle.reactive(at, **enemy)


def needed(battle, piece):
    """The final Attribute of the trooper's last roll, other than a BTS Roll."""
    last = [roll for roll in battle.rolls(piece) if "Damage" not in roll.text][-1]
    return sum(term.value for term in last.terms)
