"""Infinity matches that are brought to their first Order backstage, which saves many clicks."""

from functools import partial

from enfilade.geometry import INCH
from enfilade_protocol.prompts import Pick, PlacementParameter, default_picks

LANE = INCH
"""Generated scenery keeps off the table's edge, so models this near to it see each other."""


def named(screen, seat, name):
    return next(piece for piece in screen.pieces(seat) if piece.name.startswith(name))


def on_the_edge(screen, ticket):
    return min((each for each in screen.pieces(ticket.seat) if each.at), key=lambda each: each.at)


def placement(prompt):
    options = (option for question in prompt.questions for option in question.options)
    parameters = (each for option in options for each in option.parameters)
    return next((each for each in parameters if isinstance(each, PlacementParameter)), None)


def deploying(view):
    return view.prompt.title == "Deploy your troopers"


def spending(view):
    return view.prompt.title == "Spend an Order"


def deploy_first(place, prompt):
    """The default picks, but the first trooper to deploy goes to `place(its default)`."""
    picks = default_picks(prompt)
    if prompt.title != "Deploy your troopers":
        return picks
    offered = placement(prompt)
    first, *rest = offered.default
    spots = first.model_copy(update={"at": place(first.at)}), *rest
    return [Pick(option=picks[0].option, values={offered.name: spots}), *picks[1:]]


into_the_lane = partial(deploy_first, lambda at: (LANE, at[1], 0))


async def face_off(club):
    """Gives the tickets, the active seat's first. Each has a trooper on the table's west edge."""
    tickets = await club.arrange("infinity-n3", "introductory", None, None)
    active = await club.skip_all(tickets, spending, into_the_lane)
    return tickets if active is tickets[0] else tickets[::-1]


async def first_order(club, scenario, *forces, picks=default_picks, **settings):
    """Ada's ticket and Bo's, at her first Order."""
    tickets = await club.arrange("infinity-n3", scenario, *forces, **settings)
    await club.skip_all(tickets, lambda view: view.prompt.seat == 0 and spending(view), picks)
    return tickets


def unit(name, *, cost=50, leads=False, **traits):
    figures = {"cc": 13, "bs": 12, "ph": 10, "wip": 13, "arm": 1}
    option = {"name": "Only", "cost": cost, "lieutenant": leads}
    return {"name": name, **figures, **traits, "options": [option]}


def roster(*units):
    """One trooper of each unit."""
    return {"faction": "Own", "units": units, "troopers": [{"unit": u["name"]} for u in units]}
