"""The protocol as JSON Schema: `python -m enfilade_protocol.schema` prints it.

The web client's TypeScript types are generated from this.
"""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from enfilade_protocol import lobby, maps, people, worksheets
from enfilade_protocol.base import PROTOCOL_VERSION, Model
from enfilade_protocol.messages import ClientMessage, ServerMessage


class Protocol(Model):
    """Everything that crosses the wire, by the way that it travels."""

    client: ClientMessage
    server: ServerMessage
    request: (
        lobby.NewMatch
        | lobby.Join
        | lobby.AddBot
        | lobby.NewInvite
        | lobby.ReadInvite
        | lobby.Reenter
        | lobby.Release
        | lobby.Rematch
        | lobby.Fork
        | people.Login
        | people.NewPassword
        | people.Webhook
        | people.Keepsake
        | maps.TableMap
        | maps.MapFile
        | maps.MapWish
        | worksheets.RosterDraft
    )
    response: (
        lobby.Offering
        | lobby.Admission
        | lobby.MatchInfo
        | lobby.Problem
        | lobby.Invitation
        | lobby.InviteInfo
        | lobby.Listing
        | people.Me
        | people.Shelf
        | maps.MapReview
        | maps.Atlas
        | worksheets.Worksheet
    )


class _WithoutFieldTitles(GenerateJsonSchema):
    """Code generators make a named type of everything that has a title."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def protocol_schema() -> dict[str, Any]:
    """The schema of messages as they are written, so with every default filled in."""
    schema = Protocol.model_json_schema(mode="serialization", schema_generator=_WithoutFieldTitles)
    schema["properties"]["version"] = {"const": PROTOCOL_VERSION}
    schema["required"].append("version")
    return schema


if __name__ == "__main__":
    print(json.dumps(protocol_schema(), indent=2))
