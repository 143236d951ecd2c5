"""Skills that only the bearer of a rule may declare."""

from collections.abc import Callable

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Rule
from enfilade.games.infinity.sequence.declarations import Declaration, Offer, Skill
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
from enfilade.games.infinity.trooper import Trooper


def granted_by(rule: Rule, skill: Skill) -> Callable[[Offer], Offer]:
    """As `Skill.offer`, but the function is asked only about a trooper with the rule in force."""

    def register(offer: Offer) -> Offer:
        skill.offer(lambda scene, trooper: ())

        @rule.on(OPTIONS)
        def _add(
            bearer: Trooper, offering: Offering, options: list[Option[Declaration]]
        ) -> list[Option[Declaration]]:
            return (
                [*options, *offer(offering.scene, bearer)] if offering.skill is skill else options
            )

        return offer

    return register
