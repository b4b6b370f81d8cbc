import subprocess

import pytest

from editor import files
from editor.core.errors import InputError
from editor.core.source.folder import source_text
from editor.core.source.patch import FileChange, file_changes, unified_diff
from editor.core.source.reader import Replacement, SourceFile


def changed(folder, name, data, old, new):
    (folder / name).write_bytes(data)
    file = SourceFile(name, source_text(data))
    start = file.text.index(old)
    return file_changes(folder, [file], [Replacement(name, start, start + len(old), new)])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("один\nold\nend\n", "один\nnew\nlines\nend\n"),
        ("один\r\nold\r\nend\r\n", "один\r\nnew\r\nlines\r\nend\r\n"),
        ("\ufeffa\r\nb\r\nold", "\ufeffa\r\nb\r\nnew\r\nlines"),
        ("a\r\nold\nb\r\n", "a\r\nnew\nlines\nb\r\n"),
        ("a\x0cb\u2028c\nold\n", "a\x0cb\u2028c\nnew\nlines\n"),
    ],
)
@pytest.mark.parametrize("name", ["server.py", "мой сервер.py"])
def test_git_applies_the_patch_and_the_file_keeps_its_line_ends(tmp_path, name, before, after):
    changes = changed(tmp_path, name, before.encode(), "old", "new\nlines")
    assert changes == [FileChange(name, before.encode(), after.encode())]
    subprocess.run(["git", "apply"], input=unified_diff(changes).encode(), cwd=tmp_path, check=True)
    assert (tmp_path / name).read_bytes() == after.encode()


def test_nothing_is_written_if_one_file_has_changed_since(tmp_path):
    changes = changed(tmp_path, "a.py", b"old", "old", "new") + changed(tmp_path, "b.py", b"old", "old", "new")
    (tmp_path / "b.py").write_text("mine")
    with pytest.raises(InputError, match=r"b\.py has changed"):
        files.write_changes(tmp_path, changes)
    assert [(tmp_path / name).read_text() for name in ("a.py", "b.py")] == ["old", "mine"]


def test_written_files_go_back_if_a_later_one_fails(tmp_path, monkeypatch):
    changes = changed(tmp_path, "a.py", b"old", "old", "new") + changed(tmp_path, "b.py", b"old", "old", "new")
    monkeypatch.setattr(files.os, "access", lambda path, mode: path.name != "b.py")
    with pytest.raises(InputError, match="Permission denied"):
        files.write_changes(tmp_path, changes)
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["old", "old"]
