"""Writing files so that a failure leaves the old ones whole."""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from editor.core.errors import InputError

if TYPE_CHECKING:
    from editor.core.source.patch import FileChange


@contextmanager
def atomic_write(path: Path, *, is_private: bool = False) -> Iterator[BinaryIO]:
    """Opens a temporary file that replaces `path` at the end, so that a failure leaves the old file whole."""
    target = path.resolve()
    temporary = target.with_name(f".{target.name}.{os.getpid()}")
    mode = 0o600 if is_private else 0o666
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists() and not is_private:
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    finally:
        temporary.unlink(missing_ok=True)


def replace_file(path: Path, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def write_changes(folder: Path, changes: Sequence["FileChange"]) -> None:
    """Writes all the files or none, and none if any is no longer as the changes found it."""
    # `lint` imports this module, and should not wait for the source package.
    from editor.core.source.patch import changed_meanwhile, current_bytes

    for change in changes:
        if current_bytes(folder, change.path) != change.before:
            raise changed_meanwhile(change.path)
    written = []
    try:
        for change in changes:
            replace_file(folder / change.path, change.after)
            written.append(change)
    except BaseException:
        for change in written:
            replace_file(folder / change.path, change.before)
        raise
