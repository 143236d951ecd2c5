"""The arithmetic of the d20. Pure, so that rulings, previews and odds share it."""

from collections.abc import Iterable, Sequence

from enfilade.engine.state import Frozen
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Verdict

D20 = 20
MAXIMUM_MOD = 12
MAXIMUM_BURST = 6


def capped(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """The MODs, and one more that takes back whatever they add up to beyond the maximum."""
    terms = tuple(modifiers)
    total = sum(term.value for term in terms)
    excess = total - max(-MAXIMUM_MOD, min(MAXIMUM_MOD, total))
    return (*terms, Modifier(label="Maximum MOD", value=-excess)) if excess else terms


class Throw(Frozen, frozen=True):
    """Dice thrown against an Attribute's final value."""

    attribute: int
    faces: tuple[int, ...]

    def score(self, face: int) -> int:
        """0 for a failure. Above 20, the Attribute's excess is added to the die."""
        return face + max(0, self.attribute - D20) if face <= self.attribute else 0

    def is_critical(self, face: int) -> bool:
        return self.attribute > 0 and self.score(face) >= min(self.attribute, D20)

    def rank(self, face: int) -> int:
        """How a die stands in a Face to Face Roll: all Criticals are equal, and above the rest."""
        return D20 + 1 if self.is_critical(face) else self.score(face)

    def failure_category(self, face: int) -> int:
        """The margin by which a die fails; 0 for a success."""
        return max(0, face - self.attribute)

    @property
    def best(self) -> int:
        return max(map(self.rank, self.faces), default=0)

    @property
    def worst_first(self) -> list[int]:
        """The dice's places. Of failures the nearest miss is the worst: it may hit an ally."""
        faces = self.faces
        return sorted(range(len(faces)), key=lambda place: (self.rank(faces[place]), faces[place]))

    def verdicts(self, opposed_by: Sequence["Throw"] = ()) -> tuple[Verdict, ...]:
        """With no opposition this is a Normal Roll."""
        to_beat = max((each.best for each in opposed_by), default=0)
        return tuple(self.verdict(face, to_beat) for face in self.faces)

    def verdict(self, face: int, to_beat: int) -> Verdict:
        """`to_beat` is the best rank among the opposing dice."""
        if not self.score(face):
            return "failure"
        if self.rank(face) <= to_beat:
            return "cancelled"
        return "critical" if self.is_critical(face) else "success"


class Knack(Frozen, frozen=True):
    """Dice beyond the Burst, of which as many are discarded; and a second try for one die."""

    special_dice: int = 0
    reroll: bool = False

    def kept(self, throw: Throw, rerolled: int | None) -> list[int]:
        """The places of the best dice, in a throw that ends with any rerolled die."""
        standing = [place for place in throw.worst_first if place != rerolled]
        return sorted(standing[self.special_dice :])


NO_KNACK = Knack()


def goal(attribute: int) -> str:
    if attribute < 1:
        return "automatic failure"
    if attribute > D20:
        return f"any result; a Critical on {2 * D20 - attribute} or more"
    return f"{attribute} or less"


def successes(verdicts: Iterable[Verdict]) -> int:
    return sum(verdict in ("success", "critical") for verdict in verdicts)
