"""Who would have Line of Fire to a trooper, judged as in an Order on what the asker knows."""

from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.sequence.declarations import Order
from enfilade.games.infinity.sequence.scene import Line, Scene
from enfilade.games.infinity.skills.move import MOVE, Move
from enfilade.games.infinity.table import Table
from enfilade.geometry import Point, in_sight
from enfilade.tabletop import Journey
from enfilade.tabletop.surveying import sight_of, surveyed
from enfilade_protocol.sight import Sight, Survey


def survey(table: Table, viewer: Viewer, asked: Survey) -> Sight:
    assert isinstance(viewer.audience, int), "only seats ask"
    known = table.known_to(viewer.audience)
    piece = surveyed(viewer, known.terrain, asked, known.troopers)
    known = known.with_trooper(piece, at=asked.path[-1])
    mover = known[piece]
    move = Move(MOVE, piece, Journey(asked.path), mover.facing, mover.prone, mover.prone)
    scene = Scene(known, Order(mover.seat, (piece,)).adding(move))
    sightings = {
        enemy.id: [line.target.at for line in scene.lines(enemy, mover)]
        for enemy in scene.opponents(mover)
        if enemy.able
    }
    blockers = [each.body for each in known.standing if not each.concealed]

    def sees(place: Point) -> bool:
        line = Line(mover.body, mover.posed(place, prone=False))
        unclouded = scene.clarity(mover, None, line) == "clear"
        return unclouded and in_sight(known.terrain, line.viewer, line.target, blockers)

    return sight_of(viewer, known.terrain, asked, sightings, sees)
