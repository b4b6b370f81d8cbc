"""The folder that holds the database and the secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from editor.core.errors import InputError


def prepare_data_folder() -> tuple[Path, str]:
    """The folder and the secret key, each made on first use."""
    location = os.environ.get("TOOLBRIEF_DATA") or user_data_path("toolbrief", appauthor=False)
    folder = Path(location).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder, _secret_key(folder / "secret-key")
    except OSError as error:
        raise InputError(f"Cannot use {folder} for data: {error.strerror}. Set TOOLBRIEF_DATA to a folder.") from None


def _secret_key(path: Path) -> str:
    if not path.exists():
        # The key is written to another file first, so that no one ever reads half a key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            file.write(secrets.token_urlsafe(50))
        try:
            # Unlike a move, a link never replaces the key of another process that is starting too.
            os.link(file.name, path)
        except OSError:
            # Either that process was first, or this file system has no links.
            if not path.exists():
                Path(file.name).replace(path)
        Path(file.name).unlink(missing_ok=True)
    return path.read_text().strip()
