"""A server's settings. Each is read from the variable `ENFILADE_` + its name, unless given."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    TypeAdapter,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from enfilade.rooms.pace import Pace
from enfilade.rooms.webhooks import WebhookPolicy


def _origin(text: str) -> str:
    """The URL as a browser writes it in an `Origin` header."""
    url = TypeAdapter(HttpUrl).validate_python(text)
    if url.path != "/" or url.query or url.fragment or url.username:
        raise ValueError("it must be only a scheme, a host and perhaps a port")
    return str(url).rstrip("/")


def _with_scheme(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        if url.partition("://")[0] not in schemes:
            raise ValueError(f"it must be a URL that starts with {schemes[0]}://")
        return url

    return AfterValidator(check)


_DEFAULT_PACE = Pace()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ENFILADE_",
        env_ignore_empty=True,
        str_strip_whitespace=True,
        allow_inf_nan=False,
        frozen=True,
    )

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    data: Annotated[Path, AfterValidator(Path.expanduser)] = Path("enfilade-data")
    database: Annotated[str, _with_scheme("postgresql", "postgres")] | None = None
    redis: Annotated[str, _with_scheme("redis", "rediss", "unix")] | None = None
    public_url: Annotated[str, AfterValidator(_origin)] | None = None
    trusted_proxies: str = "127.0.0.1"
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"

    bot_pause: NonNegativeFloat = _DEFAULT_PACE.bot_pause
    bot_processes: Annotated[int, Field(ge=0, le=64)] = 2
    commentary_delay: PositiveInt = _DEFAULT_PACE.commentary_delay
    webhook_hosts: str = ""
    webhook_wait: NonNegativeFloat = WebhookPolicy().wait
    idle: PositiveFloat = _DEFAULT_PACE.idle
    standby: NonNegativeInt = 100

    messages_per_second: PositiveInt = 100
    requests_per_minute: PositiveInt = 1200
    replays_per_minute: PositiveInt = 60
    matches_per_hour: PositiveInt = 300
    saves_per_hour: PositiveInt = 1200
    uploads_per_hour: PositiveInt = 20
    sign_ins_per_minute: PositiveInt = 20
    talk_per_minute: PositiveInt = 60
    sockets_per_client: PositiveInt = 256

    @property
    def pace(self) -> Pace:
        return Pace(
            bot_pause=self.bot_pause, commentary_delay=self.commentary_delay, idle=self.idle
        )

    @property
    def webhooks(self) -> WebhookPolicy:
        hosts = self.webhook_hosts.replace(",", " ").split()
        return WebhookPolicy(hosts, self.webhook_wait, self.public_url)
