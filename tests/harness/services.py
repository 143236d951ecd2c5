"""Private copies of Postgres, Redis, nginx and Enfilade, on free loopback ports."""

import asyncio
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Self

import httpx

ROOT = Path(__file__).parents[2]
START_SECONDS = 180
ONE_BIG_CLIENT = dict.fromkeys(
    ["requests_per_minute", "matches_per_hour", "saves_per_hour", "sockets_per_client"], 10**6
)
"""Settings for a node whose many clients all have the same address."""

Argument = str | Path


class NotInstalled(Exception):
    """A program is missing; the message says how to install it."""


def find_program(name: str, package: str) -> str:
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *folders]))
    if found is None:
        raise NotInstalled(f"{name} is missing. On Debian or Ubuntu: apt install {package}")
    return found


def free_port() -> int:
    """Below the ports that the kernel hands out, so that it stays free across a restart."""
    while True:
        port = 20_000 + secrets.randbelow(12_000)
        with socket.socket() as trial:
            try:
                trial.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


class Service:
    """A process with a port and a folder of its own. Use it with `with`."""

    run_as: str | None = None
    process: subprocess.Popen[bytes]
    stop_signal = signal.SIGKILL

    def __init__(self) -> None:
        self.port = free_port()

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="enfilade-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    @property
    def output(self) -> str:
        return (self.folder / "output").read_text()

    @property
    def errors(self) -> list[str]:
        """The errors in its output, where that is a node's log."""
        return [line for line in self.output.splitlines() if '"level": "error"' in line]

    def prepare(self) -> None:
        """Whatever is done once, before the first start."""

    def command(self) -> list[Argument]:
        raise NotImplementedError

    def environment(self) -> Mapping[str, str]:
        return os.environ

    def answers(self) -> bool:
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self) -> None:
        with (self.folder / "output").open("a") as output:
            self.process = subprocess.Popen(
                self.command(),
                stdout=output,
                stderr=output,
                cwd=self.folder,
                env=self.environment(),
                user=self.run_as,
            )
        deadline = time.monotonic() + START_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.output[-3000:]}")
            time.sleep(0.05)

    def stop(self) -> None:
        """As a crash would: with no chance to tidy up."""
        if hasattr(self, "process"):
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    async def restart(self) -> None:
        await asyncio.to_thread(self.stop)
        await asyncio.to_thread(self.start)


class Postgres(Service):
    run_as = "nobody" if os.geteuid() == 0 else None  # initdb refuses root
    stop_signal = signal.SIGQUIT

    def __init__(self, fsync: str = "off") -> None:
        """A killed process loses nothing that the kernel holds, so tests need not wait for disk."""
        super().__init__()
        self._fsync = fsync
        self.programs = Path(find_program("initdb", "postgresql")).resolve().parent
        self._databases = count()

    def prepare(self) -> None:
        if self.run_as:
            os.chown(self.folder, pwd.getpwnam(self.run_as).pw_uid, -1)
        options = ["--no-sync", "--auth=trust", "-U", "enfilade", "data"]
        initdb: list[Argument] = [self.programs / "initdb", *options]
        subprocess.run(initdb, cwd=self.folder, user=self.run_as, check=True, capture_output=True)

    def command(self) -> list[Argument]:
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-k", str(self.folder)]
        return [self.programs / "postgres", "-D", "data", *where, f"--fsync={self._fsync}"]

    def answers(self) -> bool:
        return self.run("pg_isready").returncode == 0

    def create_database(self) -> str:
        """The URL of an empty database."""
        name = f"enfilade{next(self._databases)}"
        self.run("createdb", name).check_returncode()
        return f"postgresql://enfilade@127.0.0.1:{self.port}/{name}"

    def run(self, program: str, *arguments: Argument) -> subprocess.CompletedProcess[bytes]:
        """One of Postgres's client programs."""
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-U", "enfilade"]
        return subprocess.run([self.programs / program, *where, *arguments], capture_output=True)


class Redis(Service):
    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}"

    def command(self) -> list[Argument]:
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [find_program("redis-server", "redis-server"), *where, "--save", ""]


class WebService(Service):
    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


class NodeProcess(WebService):
    """A server with the duel and the real games. Settings are given as its variables."""

    def __init__(self, *arguments: Argument, **settings: object) -> None:
        super().__init__()
        self._arguments = arguments or ("tests.harness.node",)
        self._settings = {"port": self.port, **settings}

    def command(self) -> list[Argument]:
        return [sys.executable, "-m", *self._arguments]

    def environment(self) -> Mapping[str, str]:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("ENFILADE_")}
        given = {f"ENFILADE_{name.upper()}": str(value) for name, value in self._settings.items()}
        return {**inherited, **given, "PYTHONPATH": str(ROOT)}

    def answers(self) -> bool:
        try:
            return super().answers() and httpx.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False


class Nginx(WebService):
    """`infra/nginx.conf` as it is shipped, but for its addresses, scratch folder and patience."""

    stop_signal = signal.SIGTERM

    def __init__(self, first: Service, second: Service, patience: str = "30s") -> None:
        super().__init__()
        self._changes = {
            "listen 8080": f"listen 127.0.0.1:{self.port}",
            "proxy_read_timeout 30s": f"proxy_read_timeout {patience}",
            "node1:8000": f"127.0.0.1:{first.port}",
            "node2:8000": f"127.0.0.1:{second.port}",
        }

    def prepare(self) -> None:
        self.folder.chmod(0o755)
        text = (ROOT / "infra/nginx.conf").read_text()
        for shipped, local in {"/tmp/": f"{self.folder}/", **self._changes}.items():
            assert shipped in text, shipped
            text = text.replace(shipped, local)
        (self.folder / "nginx.conf").write_text(text)

    def command(self) -> list[Argument]:
        options = ["-e", "stderr", "-g", "daemon off;", "-c", str(self.folder / "nginx.conf")]
        return [find_program("nginx", "nginx-light"), *options]
