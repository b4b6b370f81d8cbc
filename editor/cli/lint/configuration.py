"""Finding the config file."""

from pathlib import Path

from editor.cli.files import file_text
from editor.core.errors import InputError, located
from editor.core.lint.config import FILE_NAME, Config, read_config


def find_config(named: str | None, *, skip: bool) -> Config:
    if named:
        if (config := _read(Path(named))) is None:
            raise InputError(f"{named}: There is no [tool.toolbrief] table.")
        return config
    for folder in () if skip else (Path.cwd(), *Path.cwd().parents):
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
    return config._replace(baseline=str(path.parent / config.baseline)) if config and config.baseline else config
