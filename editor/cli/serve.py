"""`toolbrief serve`."""

import argparse
import ctypes
import gc
import platform
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from editor.cli import serve_command
from editor.cli.django_commands import exit_tidily, on_termination, prepare_database, start_django, writing_database
from editor.cli.terminal import notice
from editor.core import limits
from editor.core.errors import InputError
from editor.core.trials.sending import stop_sending

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_THREADS = 8
# Half of what Linux reserves for each thread. The limits on nesting keep every request far below it.
_STACK_BYTES = 4 * 1024 * 1024
_DEFAULT_PORT = 8000
_MAX_PORT = 65535
# A form's encoding can make a body several times larger than the text in it.
_MAX_BODY_BYTES = 4 * limits.MAX_FILE_BYTES
_SECONDS_FOR_JOBS_TO_END = 1
_GC_THRESHOLDS = (50_000, 4, 100)
# Options of `mallopt`, from malloc.h: the number of heaps, and the size from which a block is kept outside them.
_M_ARENA_MAX = -8
_M_MMAP_THRESHOLD = -3
_LARGE_BLOCK_BYTES = 1024 * 1024


class _ErrorTask(ErrorTask):
    """Waitress rejects an enormous body before Django sees it. This makes its response name Toolbrief's limit."""

    def execute(self) -> None:
        if isinstance(error := getattr(self.request, "error", None), RequestEntityTooLarge):
            error.body = limits.file_too_large()
        super().execute()


class _Channel(HTTPChannel):
    error_task_class = _ErrorTask


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, help=f"the port; 0 picks a free one (default: {_DEFAULT_PORT})")
    serve_command.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    _tune_malloc()
    threading.stack_size(_STACK_BYTES)
    start_django()
    _check_options(options)
    on_termination(exit_tidily)
    with writing_database():
        prepare_database()
        _serve_until_stopped(_open(options))
    return 0


def _open(options: argparse.Namespace) -> Any:
    """Binds the port and says where to go. Returns the server, which is not yet running."""
    from django.conf import settings

    host = "127.0.0.1" if options.host == "localhost" else options.host
    server = _listen(host, options)
    address = f"[{host}]" if ":" in host else host
    url = f"http://{address}:{getattr(server, 'effective_port', options.port or _DEFAULT_PORT)}"
    first_page = serve_command.open_catalog(options) if options.command else ""
    notice(f"Toolbrief is running at {url}/")
    if first_page:
        serve_command.show(url + first_page, options)
    if settings.TEAM:
        _print_setup_link(settings.PUBLIC_URL or url)
    else:
        _warn_of_team_data()
    return server


def _tune_malloc() -> None:
    """Left alone, glibc keeps much of the memory that a large request has freed."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        # Each thread would get a heap of its own, which reserves 64 MB.
        libc.mallopt(_M_ARENA_MAX, 1)
        # A large text would leave a hole in the heap, rather than go back to the system.
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)


def _serve_until_stopped(server: Any) -> None:
    from django.conf import settings

    from editor.services.jobs import wait_for_jobs

    on_termination(_stop)
    signal.signal(signal.SIGINT, _stop)
    notice(f"Data is kept in {settings.DATA_FOLDER}. Press Ctrl+C to stop.")
    tune_garbage_collector()
    threading.Thread(target=warm_up, daemon=True).start()
    server.run()
    server.close()
    # A job that was asking a model records that it was interrupted, so the next start need not wait to find out.
    wait_for_jobs(_SECONDS_FOR_JOBS_TO_END)


def _stop(*_: object) -> None:
    """Waitress takes SystemExit as its cue, and then waits for the pages under way. No model is asked meanwhile."""
    stop_sending()
    sys.exit(0)


def _check_options(options: argparse.Namespace) -> None:
    from django.conf import settings

    if options.port is not None and not 0 <= options.port <= _MAX_PORT:
        raise InputError(f"--port must be between 0 and {_MAX_PORT}, not {options.port}.")
    serve_command.check_options(options, is_team=settings.TEAM, is_loopback=options.host in _LOOPBACK)
    if options.host not in _LOOPBACK and not settings.TEAM:
        raise InputError(
            f"Without accounts, Toolbrief listens only on loopback, not on {options.host}. "
            "Set TOOLBRIEF_TEAM=1 for a team."
        )


def _listen(host: str, options: argparse.Namespace) -> Any:
    """Returns a Waitress server that is bound to its port but not yet running."""
    if options.port is not None:
        return _listen_on(host, options.port)
    if options.command:
        # The usual port may be another Toolbrief's, and any will do, since the browser is told the address.
        with suppress(InputError):
            return _listen_on(host, _DEFAULT_PORT)
        return _listen_on(host, 0)
    return _listen_on(host, _DEFAULT_PORT)


def _listen_on(host: str, port: int) -> Any:
    from django.core.wsgi import get_wsgi_application

    try:
        server = create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=_THREADS,
            max_request_body_size=_MAX_BODY_BYTES,
            ident="",
            **_proxy_options(),
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --host or --port."
        ) from None
    server.channel_class = _Channel  # type: ignore[union-attr]
    return server


def _proxy_options() -> dict[str, Any]:
    """Returns Waitress's options for running behind an HTTPS reverse proxy, if there is one."""
    from django.conf import settings

    if not settings.PUBLIC_URL.startswith("https:"):
        return {}
    # TLS ends at the proxy. The client's address matters because sign-ins are throttled by it.
    return {
        "url_scheme": "https",
        "trusted_proxy": settings.PROXY_ADDRESS,
        "trusted_proxy_headers": {"x-forwarded-for"},
    }


def _print_setup_link(url: str) -> None:
    from django.urls import reverse

    from editor.services.people.accounts import setup_link

    if secret := setup_link():
        notice(f"Make the first admin with this one-time link: {url}{reverse('join', args=[secret])}")


def _warn_of_team_data() -> None:
    from django.contrib.auth.models import User

    if User.objects.exists():
        notice(
            "Warning: this data belongs to a team, but TOOLBRIEF_TEAM is not set. Nobody signs in, roles do not apply, "
            "and releases are made without review. Set TOOLBRIEF_TEAM=1 to run it for the team."
        )


def warm_up() -> None:
    """Loads what the first catalog would otherwise wait for, while its owner is still choosing a file."""
    from editor.core.lint.engine import check_catalog
    from editor.core.tokens import count_tokens
    from editor.services.draft.catalogs import sample_toolset

    count_tokens("")
    check_catalog(sample_toolset())


def tune_garbage_collector() -> None:
    """Makes garbage collection rarer and cheaper, because a large catalog is very many small objects."""
    gc.freeze()  # The objects made at start-up live until the end, so they need not be scanned.
    gc.set_threshold(*_GC_THRESHOLDS)
