"""What `toolbrief serve` does when it is given a server's command: `serve [--source DIR] -- COMMAND...`."""

import argparse
import os
import sys
import threading
import webbrowser
from pathlib import Path

from editor.cli.terminal import notice
from editor.core.errors import InputError
from editor.core.toolset import Toolset

# A server may be built before it starts, so this is longer than the limit of `toolbrief pull`.
_DEFAULT_SECONDS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "To open the tools of a stdio server, end with: -- COMMAND [ARGUMENT...]"
    parser.set_defaults(command=[])
    parser.add_argument(
        "--source", type=Path, metavar="DIR", help="the folder of that server's code, to write edits to"
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=_DEFAULT_SECONDS,
        metavar="SECONDS",
        help=f"for that server to start and list its tools (default: {_DEFAULT_SECONDS})",
    )
    parser.add_argument("--no-browser", action="store_true", help="print the address of its tools, and do not open it")


def check_options(options: argparse.Namespace, *, is_team: bool, is_loopback: bool) -> None:
    if not options.command and not options.source:
        return
    if is_team:
        raise InputError(
            "Team mode runs no command and writes to no source folder. Unset TOOLBRIEF_TEAM to work alone, "
            "or use `toolbrief pull` and `toolbrief apply`."
        )
    if not is_loopback:
        raise InputError(
            f"With a command or --source, Toolbrief listens only on loopback, not on {options.host}: "
            "whoever reaches its pages can run that command and write to that folder."
        )
    if not options.command:
        raise InputError("--source needs the server's command at the end, as in: --source . -- python server.py")
    if options.source and not options.source.is_dir():
        raise InputError(f"--source must be a folder, and {options.source} is not one.")
    if not options.timeout > 0:
        raise InputError("--timeout must be more than 0.")


def open_catalog(options: argparse.Namespace) -> str:
    """Pulls the server into its catalog, and returns the path of the page to begin on."""
    # Imported here because Django must be set up first, and the SDK is slow to load.
    from django.urls import reverse

    from editor.mcp import pulling
    from editor.mcp.child import Child
    from editor.services.source import local_servers

    def pull() -> tuple[Toolset, list[str]]:
        return pulling.pull(Child(options.command), options.timeout)

    notice("Starting the server to read its tools…")
    server = local_servers.LocalServer(options.command, options.source.resolve() if options.source else None, pull)
    catalog, notices = local_servers.pull_into_catalog(server)
    for remark in notices:
        notice(remark)
    return reverse("refresh-conflicts" if server.has_conflicts else "catalog", args=[catalog.pk])


def show(url: str, options: argparse.Namespace) -> None:
    notice(f"The server's tools are at {url}")
    if not options.no_browser and _has_browser():
        # Some browsers' commands do not return until their window is closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _has_browser() -> bool:
    """On Linux without a desktop, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
