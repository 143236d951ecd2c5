"""One trooper, as it stands."""

from functools import cache
from typing import Literal

from enfilade.engine.derived import derived
from enfilade.engine.hooks import Adjust, Gather
from enfilade.engine.state import Frozen, PieceId, owner_of
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.geometry import MM, Cylinder, Point

PRONE_HEIGHT = 3 * MM
_ORDINARY = Profile("")

Presence = Literal["undeployed", "hidden", "marker", "model", "evacuated", "dead"]
Role = Literal["trooper", "deployable", "decoy", "neutral"]


class Listed(Frozen, frozen=True):
    """A trooper's rules before any has had its say on the others."""

    rules: tuple[str, ...]


IN_FORCE: Adjust[Listed, "Trooper", tuple[str, ...]] = Adjust()
"""A trooper's rules, as one of them would have the rest: a state may switch some off."""

FIGHTS_ON: Adjust[Listed, None, bool] = Adjust()
"""Whether an Unconscious trooper's states take away the Null Label."""

LIES_DOWN: Adjust[Listed, None, bool] = Adjust()
"""Whether a trooper can be Prone, conscious or not."""

PASSES_FOR_ALLY: Adjust[Listed, None, bool] = Adjust()
"""Whether enemies take a marker of this guise for one of their own."""

LOST: Gather["Trooper", None, str] = Gather()
"""A trooper's Null states, other than Unconscious and Dead."""


class Trooper(Frozen, frozen=True, dict=True):
    """`tag` tells it from its fellows, and is given when the enemy first sees it.

    `guise` is the marker state that it is in or, while hidden, would appear in.
    `expiries` has the last turn of each state that ends by itself, `granted` the rules that it has
    for this Order only, and `uses` a name for each use of something limited.
    A piece whose `role` is not "trooper" takes no Order and is no survivor; `placed_by` left it.
    """

    id: PieceId
    seat: int
    number: int
    profile: Profile
    presence: Presence = "undeployed"
    guise: str = ""
    tag: str = ""
    at: Point = (0, 0, 0)
    facing: int = 0
    wounds_lost: int = 0
    prone: bool = False
    states: tuple[str, ...] = ()
    expiries: tuple[tuple[str, int], ...] = ()
    granted: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    group: int = 0
    role: Role = "trooper"
    placed_by: PieceId | None = None

    @property
    def name(self) -> str:
        """What everyone calls it."""
        return f"{self.guise} Marker {self.tag}" if self.presence == "marker" else self.true_name

    @property
    def true_name(self) -> str:
        """Until it has a tag only its owner hears of it, and knows it by its place in the list."""
        return f"{self.profile.name} {self.tag or f'#{self.number}'}"

    @derived
    def public_rank(self) -> tuple[int, bool, int, str, Point]:
        """By tag, and the unseen by position: an order that says nothing of the rosters."""
        return self.seat, not self.tag, len(self.tag), self.tag, self.at

    @derived
    def on_table(self) -> bool:
        return self.presence in ("marker", "model")

    @derived
    def concealed(self) -> bool:
        return self.presence in ("hidden", "marker")

    @derived
    def is_figure(self) -> bool:
        """Whether it blocks Line of Fire, as no marker or deployable does."""
        return self.presence == "model" and self.role in ("trooper", "neutral")

    @derived
    def at_command(self) -> bool:
        """Whether it is still in the game, on the side that brought it."""
        return self.presence not in ("dead", "evacuated") and owner_of(self.id) == self.seat

    @property
    def unconscious(self) -> bool:
        return self.presence != "dead" and self.wounds_lost >= self.profile.w

    @derived
    def null(self) -> bool:
        if self.unconscious:
            return not FIGHTS_ON([Listed(self.states)], None, False)
        return self.presence == "dead"

    @derived
    def able(self) -> bool:
        """Whether it is somewhere on the battlefield, and fit to act."""
        return (
            self.role == "trooper"
            and self.presence not in ("undeployed", "evacuated")
            and not self.null
        )

    @derived
    def survives(self) -> bool:
        return not self.null and not LOST([self], None)

    @derived
    def worth(self) -> int:
        """Its Cost, while it survives."""
        return self.profile.cost if self.survives else 0

    @derived
    def rules(self) -> tuple[str, ...]:
        listed = (() if self.null else self.profile.rules) + self.states + self.granted
        return IN_FORCE([Listed(listed)], self, listed)

    @derived
    def keeps_guise(self) -> bool:
        """Whether nothing has switched off the rule that conceals it."""
        listed = (*self.rules, self.guise)
        return not self.null and self.guise in IN_FORCE([Listed(listed)], self, listed)

    @property
    def disguised(self) -> bool:
        return self.concealed and PASSES_FOR_ALLY([Listed((self.guise,))], None, False)

    @property
    def can_lie(self) -> bool:
        conscious = self.changed(wounds_lost=0) if self.null else self
        return LIES_DOWN([Listed(conscious.rules)], None, not self.profile.is_machine)

    def without(self, state: str) -> "Trooper":
        return self.changed(
            states=tuple(each for each in self.states if each != state),
            expiries=tuple(each for each in self.expiries if each[0] != state),
        )

    @property
    def outline(self) -> Profile:
        """The profile that gives its size: a marker over anything but a trooper is S2."""
        return _ORDINARY if self.concealed and self.role != "trooper" else self.profile

    @derived
    def body(self) -> Cylinder:
        return self.posed(self.at, prone=self.prone)

    def posed(self, at: Point, *, prone: bool) -> Cylinder:
        outline = self.outline
        return Cylinder(at, outline.radius, PRONE_HEIGHT if prone else outline.height)

    @derived
    def as_enemies_know_it(self) -> "Trooper":
        """A model without its Cost; a marker with only its size and what its kind implies."""
        if not self.concealed:
            return self.changed(profile=self.profile.unpriced, number=0)
        blank = _blank(self.outline.s, self.guise)
        masked = self.changed(role="trooper", placed_by=None, uses=())
        return masked.changed(profile=blank, number=0, facing=0, wounds_lost=0)


@cache
def _blank(silhouette: int, guise: str) -> Profile:
    return Profile("", s=silhouette, rules=RULES.expand([guise]))
