"""A private PostgreSQL with pgvector. The first command starts it, others share it, and the last one stops it."""

import asyncio
import fcntl
import os
import pwd
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import IO, Any

from platformdirs import site_cache_path, user_cache_path
from psycopg.conninfo import make_conninfo

from core.errors import Refused

PACKAGES = ("postgresql 18.*", "pgvector >=0.8")
START_SECONDS = 60
SERVER_SETTINGS = {
    "listen_addresses": "",
    "max_connections": "200",
    "jit": "off",
    "random_page_cost": "1.1",
    "max_pred_locks_per_transaction": "256",
    "log_error_verbosity": "terse",  # details and statements would put customers' words in the log
    "log_min_error_statement": "panic",
}


@contextmanager
def server(home: Path) -> Iterator[str]:
    """The connection string of the home's own database, which runs for as long as anyone is inside this block."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    data = home / "postgres"
    with (home / "postgres.users").open("w") as users:
        try:
            with _locked(home / "postgres.lock"):
                fcntl.flock(users, fcntl.LOCK_SH)
                sockets = _sockets(data) or _start(data)
            yield make_conninfo(host=sockets, port=5432, dbname="postgres", user=_login())
        finally:
            with _locked(home / "postgres.lock"), suppress(BlockingIOError):
                fcntl.flock(users, fcntl.LOCK_UN)
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                _stop(data)
                fcntl.flock(users, fcntl.LOCK_UN)


def keep_up(home: Path) -> None:
    """Start the database again if it has died under those who use it."""
    with server(home):
        pass


@contextmanager
def vacated(home: Path) -> Iterator[None]:
    """The home's database is stopped, and whoever wants it waits until this block ends."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _locked(home / "postgres.lock"), (home / "postgres.users").open("w") as users:
        try:
            fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"The database in {home} is in use. Stop `throughline serve` first.") from None
        _stop(home / "postgres")  # its last user may have been killed
        yield


def programs() -> Path:
    """The folder of PostgreSQL's programs, which are installed on first use."""
    # Root's own cache is closed to the unprivileged user that runs the server.
    cache = site_cache_path("throughline") if _is_root() else user_cache_path("throughline")
    prefix = cache / "postgresql-18"
    if not (prefix / ".complete").exists():
        mask = os.umask(0o022)
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with _locked(cache / "install.lock"):
                if not (prefix / ".complete").exists():
                    _install(prefix)
        finally:
            os.umask(mask)
    return prefix / "bin"


def _install(prefix: Path) -> None:
    print("Installing PostgreSQL and pgvector (about 40 MB, once)...", file=sys.stderr)
    # In a process of its own, so that the solver's memory and threads do not stay in ours.
    done = subprocess.run([sys.executable, "-m", __name__, prefix], capture_output=True, text=True)
    if not (prefix / ".complete").exists():
        cause = done.stderr.strip().rpartition("\n")[2]
        raise Refused(f"PostgreSQL could not be installed ({cause}). Check the network, or set DATABASE_URL.")


async def _download(prefix: Path) -> None:
    import rattler

    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        records = await rattler.solve(
            ["conda-forge"],
            PACKAGES,
            gateway=rattler.Gateway(cache_dir=Path(downloads) / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=Path(downloads) / "packages", show_progress=False)
    (prefix / ".complete").touch()


def _start(data: Path) -> str:
    binaries = programs()
    if not data.exists():
        _create(data, binaries)
    sockets = _socket_folder(data.with_suffix(".sockets"))
    settings = [f"--{name}={value}" for name, value in SERVER_SETTINGS.items()]
    log = data.with_suffix(".log")
    with log.open("w") as output:
        process = _spawn([binaries / "postgres", "-k", sockets, "-p", "5432", *settings], data, output)
    Thread(target=process.wait, daemon=True).start()  # a zombie would pass for a running server
    deadline = time.monotonic() + START_SECONDS
    while not _sockets(data):
        if process.returncode is not None or time.monotonic() > deadline:
            process.kill()
            raise Refused(f"The local database did not start. Its log is {log}.")
        time.sleep(0.01)
    return str(sockets)


def _socket_folder(note: Path) -> Path:
    """After a crash it is the same as before, since those who are still running know no other.

    It is not in the home, whose path may exceed the 100 bytes or so that a socket's can have.
    """
    with suppress(OSError):
        folder = Path(note.read_text())
        status = folder.lstat()
        if status.st_mode == stat.S_IFDIR | 0o700 and status.st_uid == note.with_suffix("").stat().st_uid:
            return folder
    folder = _private_folder(Path(tempfile.mkdtemp(prefix="throughline-", dir="/tmp")))
    note.write_text(str(folder))
    return folder


def _create(data: Path, binaries: Path) -> None:
    draft, log = data.with_suffix(".new"), data.with_suffix(".log")
    shutil.rmtree(draft, ignore_errors=True)
    options = ["--auth=peer", f"--username={_login()}", "--encoding=UTF8", "--locale=C", "--locale-provider=builtin"]
    with log.open("w") as output:
        command: list[str | Path] = [binaries / "initdb", *options, "--builtin-locale=C.UTF-8"]
        if _spawn(command, _private_folder(draft), output).wait():
            raise Refused(f"The local database could not be created. Its log is {log}.")
    draft.rename(data)


def _spawn(command: list[str | Path], data: Path, output: IO[str]) -> "subprocess.Popen[bytes]":
    """PostgreSQL refuses to run as root, so root runs it as `nobody`.

    That user reaches the data through its working directory, so no parent folder has to be opened to it.
    A session of its own keeps one command's Ctrl-C from stopping a server that others share.
    """
    owner: dict[str, Any] = {}
    if _is_root():
        nobody = pwd.getpwnam("nobody")
        owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    return subprocess.Popen(
        [*command, "-D", "/proc/self/cwd" if owner else data.resolve()],
        cwd=data,
        env={"PATH": os.defpath, "LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
        **owner,
    )


def _postmaster(data: Path) -> list[str]:
    """The lines of postmaster.pid, if it belongs to a live server: pid, folder, start, port, sockets, ..., status."""
    try:
        lines = (data / "postmaster.pid").read_text().splitlines()
        os.kill(int(lines[0]), 0)
    except (OSError, IndexError, ValueError):
        return []
    return lines if len(lines) > 4 and Path(lines[4], ".s.PGSQL.5432").exists() else []


def _sockets(data: Path) -> str | None:
    lines = _postmaster(data)
    return lines[4] if lines and lines[-1].strip() == "ready" else None


def _stop(data: Path) -> None:
    if lines := _postmaster(data):
        os.kill(int(lines[0]), signal.SIGINT)  # fast shutdown
        deadline = time.monotonic() + START_SECONDS
        while (data / "postmaster.pid").exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        with suppress(ChildProcessError):
            os.waitpid(int(lines[0]), 0)
        shutil.rmtree(lines[4], ignore_errors=True)


def _private_folder(folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    if _is_root():
        nobody = pwd.getpwnam("nobody")
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return folder


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _is_root() -> bool:
    return os.geteuid() == 0


def _login() -> str:
    return pwd.getpwuid(os.geteuid()).pw_name


if __name__ == "__main__":
    asyncio.run(_download(Path(sys.argv[1])))
