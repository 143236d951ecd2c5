"""Guests, accounts and the shelf."""

import pytest

from enfilade.api import shelf
from enfilade.api.limits import GUESSES_PER_NAME
from enfilade_protocol.people import Keepsake, Me, NewPassword, Shelf, ShelfEntry
from tests.harness.served import duel, refusal, serving

PASSWORD = "a café at dawn"
ROSTER = Keepsake(
    kind="roster", game="duel", name="'; <b>", version=1, content={"swc": [0.5, "\0"]}
)

pytestmark = pytest.mark.usefixtures("cheap_hashes")


async def save(device, item=ROSTER):
    return await device.call("POST /shelf", ShelfEntry, item)


async def shelved(device):
    return [entry.id for entry in (await device.call("GET /shelf", Shelf)).entries]


async def test_an_account_takes_over_from_guests_and_opens_their_seats_anywhere(nodes):
    here, there = nodes
    laptop, phone = await here.device(), await there.device()
    made = [await device.create(duel(bots=[1])) for device in (laptop, phone)]
    saved = [await save(device) for device in (laptop, phone)]

    await laptop.sign_up("Red Baron", PASSWORD)
    me = await phone.sign_in(" red  BARON", "a cafe\u0301 at dawn")

    assert me.account == "Red Baron"
    for device in laptop, phone:
        assert {each.info.match for each in await device.my_matches()} == {m.match for m in made}
        assert set(await shelved(device)) == {entry.id for entry in saved}
    admission = await phone.reenter(made[0].match)
    for credential in admission.credential, made[0].credential:
        assert (await there.connect(admission.match, credential)).seat == 0


async def test_an_old_cookie_gains_nothing_by_a_sign_in_and_keeps_nothing_after_one_out(server):
    device, thief = await server.device(), await server.device()
    match = (await device.create(duel())).match
    thief.http.cookies.update(device.http.cookies)
    await device.sign_up("Red", PASSWORD)
    assert await thief.my_matches() == ()

    thief.http.cookies.update(device.http.cookies)
    assert (await device.call("DELETE /session", Me)).account is None
    for each in device, thief:
        assert "forbidden" in await refusal(each.reenter(match))


async def test_signing_in_as_another_takes_nothing_from_the_account_before(server):
    device = await server.device()
    await device.create(duel())
    await device.sign_up("Red", PASSWORD)

    await device.sign_up("Blue", PASSWORD)

    assert await device.my_matches() == ()


async def test_the_cookie_is_kept_from_scripts_other_sites_and_plain_http(server):
    body, headers = duel().model_dump(), {"X-Forwarded-Proto": "https"}
    cookie = (await server.http.post("/api/matches", json=body, headers=headers)).headers

    assert {"HttpOnly", "SameSite=lax", "Secure"} <= set(cookie["set-cookie"].split("; "))


async def test_a_name_is_taken_once_and_a_wrong_guess_says_no_more(server):
    await server.lobby.sign_up("Red", PASSWORD)
    other = await server.device()

    assert "taken" in await refusal(other.sign_up("RED", "another password"))
    wrong = await refusal(other.sign_in("Red", "another password"))
    assert wrong == await refusal(other.sign_in("Nobody", PASSWORD))


async def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(nodes):
    def change(device, old):
        return device.call("PUT /me/password", Me, NewPassword(old=old, new="a new password"))

    laptop, phone = await nodes[0].device(), await nodes[1].device()
    await laptop.sign_up("Red", PASSWORD)
    assert "Sign in" in await refusal(change(phone, PASSWORD))
    await phone.sign_in("Red", PASSWORD)
    assert "old password is wrong" in await refusal(change(phone, "only a guess"))

    await change(laptop, PASSWORD)

    assert [(await each.call("GET /me", Me)).account for each in (laptop, phone)] == ["Red", None]
    assert "wrong" in await refusal(phone.sign_in("Red", PASSWORD))
    assert (await phone.sign_in("Red", "a new password")).account == "Red"


async def test_passwords_and_cookies_are_stored_only_as_hashes(server, tmp_path):
    await server.lobby.sign_up("Red", PASSWORD)

    stored = b"".join(file.read_bytes() for file in tmp_path.glob("enfilade.*"))
    assert b"$argon2id$" in stored
    assert PASSWORD.encode() not in stored
    assert server.lobby.http.cookies["enfilade"].encode() not in stored


async def test_guessing_is_limited_for_each_client_and_for_each_name(tmp_path):
    async def guess(name, client):
        body, headers = {"name": name, "password": PASSWORD}, {"X-Forwarded-For": client}
        return (await server.http.post("/api/session", json=body, headers=headers)).status_code

    async with serving(tmp_path, sign_ins_per_minute=1) as server:
        assert [await guess(name, "192.0.2.99") for name in "ab"] == [403, 429]
        spread = [await guess("Red", f"192.0.2.{n}") for n in range(GUESSES_PER_NAME + 1)]
        assert spread == [403] * GUESSES_PER_NAME + [429]


async def test_anyone_with_the_link_reads_a_shelved_item_and_only_its_owner_changes_it(nodes):
    owner, friend = await nodes[0].device(), await nodes[1].device()
    await save(friend)
    path = f"/shelf/{(await save(owner)).id}"
    changed = ROSTER.model_copy(update={"name": "Second thoughts", "version": 2})

    assert await friend.call(f"GET {path}", Keepsake) == ROSTER
    assert "not_found" in await refusal(friend.call(f"PUT {path}", ShelfEntry, changed))
    assert (await friend.http.delete(path)).status_code == 404

    await owner.call(f"PUT {path}", ShelfEntry, changed)
    assert await friend.call(f"GET {path}", Keepsake) == changed
    assert (await owner.http.delete(path)).status_code == 204
    assert "not_found" in await refusal(friend.call(f"GET {path}", Keepsake))


async def test_a_shelf_has_limits_of_count_size_and_nesting(nodes, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_ITEMS", 1)
    device, deep = await nodes[0].device(), {}
    for _ in range(20):
        deep = {"in": deep}

    for content, cause in (deep, "nested"), ({"x": "x" * 70_000}, "may hold"):
        assert cause in await refusal(save(device, ROSTER.model_copy(update={"content": content})))
    kept = await save(device)
    assert "holds 1 " in await refusal(save(device))
    assert await shelved(device) == [kept.id]
