"""Hands a command over to Django."""

import os
from collections.abc import Iterable

from editor.core.errors import InputError
from editor.core.text.spelling import did_you_mean


def start_django() -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "editor.settings"
    django.setup()


def run_django_command(name: str, arguments: list[str], own_commands: Iterable[str]) -> int:
    from django.core.management import execute_from_command_line, get_commands

    start_django()
    if name not in ("help", "version", *get_commands()):
        raise InputError(f"There is no command {name}.{did_you_mean(name, [*own_commands, *get_commands()])}")
    execute_from_command_line(["toolbrief", name, *arguments])
    return 0
