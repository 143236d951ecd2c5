import json

import pytest

from enfilade.games import find_game
from enfilade_protocol.maps import Atlas, MapReview
from enfilade_protocol.worksheets import Worksheet
from tests.harness.served import serving

WARBAND = 'name = "Pasted"\nwarband = "LEGION"\n'


async def test_a_roster_is_begun_or_read_from_text(tmp_path):
    async with serving(tmp_path, game=find_game("star-breach")) as server:
        begun, read, broken = [
            await server.http.post("/api/games/star-breach/worksheet", json=draft)
            for draft in ({}, {"text": WARBAND}, {"text": WARBAND + "credits ="})
        ]

    assert Worksheet.model_validate_json(begun.content).catalogue
    sheet = Worksheet.model_validate_json(read.content)
    assert (sheet.review.name, sheet.blanks[0].chosen) == ("Pasted", ("legion",))
    assert broken.is_client_error
    assert "not valid TOML" in broken.json()["reason"]


async def test_a_game_without_a_builder_says_so(server):
    response = await server.http.post("/api/games/duel/worksheet", json={})

    assert response.status_code == 404
    assert "has no army builder" in response.json()["reason"]


async def test_a_map_is_listed_or_generated_and_then_read_and_reviewed(server):
    atlas = Atlas.model_validate_json((await server.http.get("/api/maps")).content)
    wish = {"width": 9144, "depth": 9144, "seed": 1}
    generated = await server.http.post("/api/maps/generate", json=wish)

    for text in generated.text, atlas.maps[0].map.model_dump_json():
        read = await server.http.post("/api/maps/read", json={"text": text})
        reviewed = await server.http.post("/api/maps/review", json=read.json())
        review = MapReview.model_validate_json(reviewed.content)
        assert review.table.prisms
        assert review.faults == ()


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("read", {"text": "[" * 50_000}, "Invalid JSON"),
        ("read", {"text": " " * 60_001}, "at most 60000"),
        ("generate", {"width": 10**6, "depth": 9144, "seed": 1}, "width"),
        ("review", {"version": 1}, "name"),
    ],
)
async def test_a_faulty_map_is_refused_with_the_cause(server, route, body, cause):
    response = await server.http.post(f"/api/maps/{route}", json=body)

    assert response.is_client_error
    assert cause in response.json()["reason"]


async def test_a_line_break_in_a_name_is_refused_in_words(server):
    plan = (await server.http.get("/api/maps")).json()["maps"][0]["map"] | {"name": "Old\nTown"}

    for route, body in ("read", {"text": json.dumps(plan)}), ("review", plan):
        reply = await server.http.post(f"/api/maps/{route}", json=body)
        assert "name: It may hold no line break" in reply.json()["reason"]
