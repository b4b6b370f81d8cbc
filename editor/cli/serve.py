"""`toolbrief serve`."""

import argparse
import gc
import signal
import sys

from editor.cli.django_commands import start_django
from editor.cli.terminal import notice
from editor.core import limits
from editor.core.errors import InputError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_THREADS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, default=8000, help="the port; 0 picks a free one (default: 8000)")


def run(options: argparse.Namespace) -> int:
    from django.conf import settings
    from django.core.management import call_command
    from django.core.wsgi import get_wsgi_application
    from django.db import DatabaseError
    from waitress.server import create_server

    if options.host not in _LOOPBACK:
        raise InputError(f"Toolbrief has no sign-in, so it listens only on loopback, not on {options.host}.")
    if not 0 <= options.port <= 65535:
        raise InputError(f"--port must be between 0 and 65535, not {options.port}.")
    start_django()
    try:
        call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        raise InputError(f"The database in {settings.DATA_FOLDER} cannot be opened: {error}.") from None
    host = "127.0.0.1" if options.host == "localhost" else options.host
    try:
        server = create_server(
            get_wsgi_application(),
            host=host,
            port=options.port,
            threads=_THREADS,
            max_request_body_size=4 * limits.MAX_FILE_BYTES,
            ident="",
        )
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {options.port}: {error.strerror}. Choose another with --port."
        ) from None
    address = f"[{host}]" if ":" in host else host
    notice(f"Toolbrief is running at http://{address}:{server.effective_port}/")  # type: ignore[union-attr]
    notice(f"Data is kept in {settings.DATA_FOLDER}. Press Ctrl+C to stop.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    calm_collector()
    server.run()
    return 0


def calm_collector() -> None:
    """What start-up made stays for good, and a large catalog is many small objects: collect less, and less often."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
