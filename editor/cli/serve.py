"""`toolbrief serve`."""

import argparse
import gc
import signal
import sys
import threading
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from editor.cli.django_commands import database_errors, prepare_database, start_django
from editor.cli.terminal import notice
from editor.core import limits
from editor.core.errors import InputError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_THREADS = 8


class _Refusal(ErrorTask):
    """Waitress refuses an enormous body before Django sees it, and would name its own limit."""

    def execute(self) -> None:
        if isinstance(error := getattr(self.request, "error", None), RequestEntityTooLarge):
            error.body = limits.file_too_large()
        super().execute()


class _Channel(HTTPChannel):
    error_task_class = _Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, default=8000, help="the port; 0 picks a free one (default: 8000)")


def run(options: argparse.Namespace) -> int:
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application

    if not 0 <= options.port <= 65535:
        raise InputError(f"--port must be between 0 and 65535, not {options.port}.")
    start_django()
    if options.host not in _LOOPBACK and not settings.TEAM:
        raise InputError(
            f"Without accounts, Toolbrief listens only on loopback, not on {options.host}. "
            "Set TOOLBRIEF_TEAM=1 for a team."
        )
    with database_errors():
        prepare_database()
    host = "127.0.0.1" if options.host == "localhost" else options.host
    try:
        server = create_server(
            get_wsgi_application(),
            host=host,
            port=options.port,
            threads=_THREADS,
            max_request_body_size=4 * limits.MAX_FILE_BYTES,
            ident="",
            **_behind_a_proxy(),
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot listen on {options.host}, port {options.port}: {error}. Choose another with --host or --port."
        ) from None
    server.channel_class = _Channel  # type: ignore[union-attr]
    address = f"[{host}]" if ":" in host else host
    url = f"http://{address}:{getattr(server, 'effective_port', options.port)}"
    notice(f"Toolbrief is running at {url}/")
    if settings.TEAM:
        _offer_setup(settings.PUBLIC_URL or url)
    notice(f"Data is kept in {settings.DATA_FOLDER}. Press Ctrl+C to stop.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    calm_collector()
    threading.Thread(target=warm_up, daemon=True).start()
    server.run()
    return 0


def _behind_a_proxy() -> dict[str, Any]:
    from django.conf import settings

    if not settings.PUBLIC_URL.startswith("https:"):
        return {}
    # TLS ends at the proxy. The client's address matters because sign-ins are throttled by it.
    return {
        "url_scheme": "https",
        "trusted_proxy": settings.PROXY_ADDRESS,
        "trusted_proxy_headers": {"x-forwarded-for"},
    }


def _offer_setup(url: str) -> None:
    from django.urls import reverse

    from editor.services.accounts import setup_link

    if secret := setup_link():
        notice(f"Make the first admin with this one-time link: {url}{reverse('join', args=[secret])}")


def warm_up() -> None:
    """Loads what the first catalog would otherwise wait for, while its owner is still choosing a file."""
    from editor.core.lint.engine import check_catalog
    from editor.core.tokens import count_tokens
    from editor.services.catalogs import sample_toolset

    count_tokens("")
    check_catalog(sample_toolset())


def calm_collector() -> None:
    """What start-up made stays for good, and a large catalog is many small objects: collect less, and less often."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
