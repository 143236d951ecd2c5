"""Who would have Line of Fire to a trooper, judged as in an Order on what the asker knows."""

from enfilade.engine.hooks import Gather
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.sequence.declarations import Order
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.move import MOVE, Move
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Point, in_sight, inches
from enfilade.tabletop import Journey
from enfilade.tabletop.surveying import sight_of, surveyed
from enfilade_protocol.sight import Goal, Prospects, Sight, Survey, Tempo

GOALS: Gather[Table, Trooper, Goal] = Gather()
"""Where a trooper could score, by what its player knows. The scenario's rules speak."""


def survey(table: Table, viewer: Viewer, asked: Survey) -> Sight:
    assert isinstance(viewer.audience, int), "only seats ask"
    known = table.known_to(viewer.audience)
    piece = surveyed(viewer, known.terrain, asked, known.troopers)
    stays = set(asked.path) == {known[piece].at}
    known = known.with_trooper(piece, at=asked.path[-1])
    mover = known[piece]
    move = Move(MOVE, piece, Journey(asked.path), mover.facing, mover.prone, mover.prone)
    order = Order(mover.seat, (piece,))
    scene = Scene(known, order.adding(move))
    lookout = Scene(known, order) if stays else scene
    sightings = {
        enemy.id: [line.target.at for line in scene.lines(enemy, mover)]
        for enemy in scene.opponents(mover)
        if enemy.able
    }
    blockers = [each.body for each in known.standing if not each.concealed]

    def sees(place: Point) -> bool:
        """A trooper that moves sees all round, and may end facing any way."""
        line = Line(mover.body, mover.posed(place, prone=False))
        if not lookout.faces(mover, None, line):
            return False
        unclouded = scene.clarity(mover, None, line) == "clear"
        return unclouded and in_sight(known.terrain, line.viewer, line.target, blockers)

    sight = sight_of(viewer, known.terrain, asked, sightings, sees)
    if not (asked.prospects and viewer.knows(mover.seat)):
        return sight
    tempo, goals = Tempo(stride=inches(mover.profile.mov[0]), attacks=1), GOALS([known], mover)
    prospects = Prospects(tempo=tempo, matchups=(), goals=tuple(goals))
    return sight.changed(prospects=prospects)
