"""The files of a source folder that may declare tools."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.source.code import SUFFIXES
from editor.core.source.reader import SourceFile

MAX_SOURCE_BYTES = 20 * 1024 * 1024
_VENDORED = {"node_modules", "vendor", "_vendor", "vendored", "third_party", "site-packages", "__pycache__"}
# Tests repeat the descriptions that they check, and declare tools that the server does not have.
_TEST_FOLDERS = {"test", "tests", "__tests__", "testdata", "__snapshots__"}
_TEST_FILE = re.compile(r"^test_.*\.py$|_test\.(py|go)$|\.(test|spec)\.[cm]?[jt]sx?$")

# The patterns of each ignore file that applies, with the folder that they start from. The nearest comes last.
_IgnoreFiles = list[tuple[Path, GitIgnoreSpec]]


def read_folder(folder: Path, skip: Collection[Path] = ()) -> list[SourceFile]:
    """`skip` holds files that are not the server's, such as the catalogs being compared."""
    if not folder.is_dir():
        raise InputError(gettext("{path} is not a folder.").format(path=folder))
    folder = folder.resolve()
    skipped = {path.resolve() for path in skip}
    files = []
    for path in _walk(folder, _ignore_files_above(folder)):
        if path in skipped:
            continue
        try:
            text = source_text(path.read_bytes())
        except (OSError, UnicodeDecodeError):
            continue  # A file that cannot be read cannot be edited safely, and its tools are reported as not found.
        files.append(SourceFile(path.relative_to(folder).as_posix(), text))
    return files


def source_text(data: bytes) -> str:
    return data.decode("utf-8-sig").replace("\r\n", "\n")


def _walk(folder: Path, ignore_files: _IgnoreFiles) -> Iterator[Path]:
    """Links are not followed, so nothing outside the folder is read or written."""
    ignore_files = ignore_files + _ignore_file(folder, ".gitignore")
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        return
    for entry in entries:
        path = Path(entry.path)
        if entry.name.startswith(".") or not entry.name.isprintable():
            continue
        if entry.is_dir(follow_symlinks=False):
            if _may_hold_the_server(path) and not _is_ignored(path, ignore_files, is_folder=True):
                yield from _walk(path, ignore_files)
        elif _may_declare_tools(entry) and not _is_ignored(path, ignore_files, is_folder=False):
            yield path


def _may_hold_the_server(folder: Path) -> bool:
    if folder.name in _VENDORED or _holds_tests(folder):
        return False
    is_a_virtual_environment = os.path.lexists(folder / "pyvenv.cfg")
    return not is_a_virtual_environment


def _holds_tests(folder: Path) -> bool:
    """`tools/tests` may hold the tools about tests, as `tools/orders` holds those about orders."""
    if folder.name == "tests" and folder.parent.name == "tools":
        return any(_TEST_FILE.search(path.name) for path in folder.rglob("*"))
    return folder.name in _TEST_FOLDERS


def _may_declare_tools(entry: os.DirEntry[str]) -> bool:
    if not entry.name.endswith(SUFFIXES) or _TEST_FILE.search(entry.name):
        return False
    return entry.is_file(follow_symlinks=False) and entry.stat().st_size <= MAX_SOURCE_BYTES


def _ignore_files_above(folder: Path) -> _IgnoreFiles:
    """Those of the repository that the folder is in. An ignored folder that the user names is still read."""
    repository = next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)
    if repository is None:
        return []
    ignore_files = _ignore_file(repository, ".git/info/exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(repository):
            ignore_files += _ignore_file(parent, ".gitignore")
    if folder != repository and _is_ignored(folder, ignore_files, is_folder=True):
        return []
    return ignore_files


def _ignore_file(folder: Path, name: str) -> _IgnoreFiles:
    try:
        lines = (folder / name).read_text("utf-8-sig", errors="replace").splitlines()
    except OSError:
        return []
    return [(folder, GitIgnoreSpec.from_lines(line for line in lines if _is_a_pattern(line)))]


def _is_a_pattern(line: str) -> bool:
    """Git passes over a line that it cannot read, where pathspec raises."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _is_ignored(path: Path, ignore_files: _IgnoreFiles, *, is_folder: bool) -> bool:
    for start, patterns in reversed(ignore_files):
        relative = path.relative_to(start).as_posix()
        is_ignored = patterns.check_file(f"{relative}/" if is_folder else relative).include
        if is_ignored is not None:
            return is_ignored
    return False
