"""Finding the config file."""

from pathlib import Path

from editor.cli.files import file_text
from editor.core.errors import InputError, located
from editor.core.lint.config import FILE_NAME, Config, read_config


def find_config(named: str | None, *, skip: bool) -> Config:
    """Reads the named file, or else the nearest one between the working folder and the root of its repository."""
    if named:
        if (config := _read(Path(named))) is None:
            raise InputError(f"{named}: There is no [tool.toolbrief] table.")
        return config
    if skip:
        return Config()
    for folder in (Path.cwd(), *Path.cwd().parents):
        for path in (folder / FILE_NAME, folder / "pyproject.toml"):
            if path.is_file() and (config := _read(path)) is not None:
                return config
        if (folder / ".git").exists():
            break
    return Config()


def _read(path: Path) -> Config | None:
    text = file_text(str(path))
    with located(path):
        config = read_config(text, is_pyproject=path.name == "pyproject.toml")
    if config and config.baseline:
        # The baseline's path is relative to the config file.
        return config._replace(baseline=str(path.parent / config.baseline))
    return config
