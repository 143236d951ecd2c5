"""`enfilade reset-password`."""

import asyncio

from enfilade_protocol.people import Me
from tests.harness.served import refusal, serving


async def test_an_operator_resets_a_password_while_the_server_runs(enfilade, tmp_path):
    def reset(name):
        return asyncio.to_thread(enfilade, "reset-password", name, "--data", tmp_path)

    async with serving(tmp_path) as server:
        await server.lobby.sign_up("Red Baron", "long forgotten")
        assert "no account called 'Blue'" in (await reset("Blue")).error

        password = (await reset(" red baron")).out.splitlines()[-1]

        assert (await server.lobby.call("GET /me", Me)).account is None
        assert "wrong" in await refusal(server.lobby.sign_in("Red Baron", "long forgotten"))
        assert (await server.lobby.sign_in("Red Baron", password)).account == "Red Baron"
