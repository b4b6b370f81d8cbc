import pytest

from editor.core.errors import InputError
from editor.core.source.folder import read_folder


def paths_read(root, texts, folder="."):
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return [file.path for file in read_folder(root / folder)]


def test_vendored_code_tests_and_hidden_folders_are_skipped(tmp_path):
    names = ["node_modules/a/x.js", "env/pyvenv.cfg", "env/x.py", ".tox/x.py", "tests/x.py", "x.test.ts", "src/x.py"]
    assert paths_read(tmp_path, dict.fromkeys(names, "")) == ["src/x.py"]


def test_a_folder_of_tools_about_tests_is_read(tmp_path):
    names = ["a/tools/tests/list_tests.js", "b/tools/tests/x.test.js", "b/tools/tests/fixtures.js"]
    assert paths_read(tmp_path, dict.fromkeys(names, "")) == ["a/tools/tests/list_tests.js"]


def test_ignore_files_apply_as_in_git(tmp_path):
    texts = dict.fromkeys(["app/dist/x.js", "app/made_a.py", "app/made_b.py", "app/mine.py", "app/x.py"], "")
    texts |= {".git/info/exclude": "mine.py", ".gitignore": "dist/\n!\nmade_*.py", "app/.gitignore": "!made_b.py"}
    assert paths_read(tmp_path, texts, "app") == ["made_b.py", "x.py"]


def test_an_ignored_folder_is_read_when_it_is_named(tmp_path):
    assert paths_read(tmp_path, {".git/HEAD": "", ".gitignore": "dist/", "dist/x.js": ""}, "dist") == ["x.js"]


def test_links_out_of_the_folder_are_not_followed(tmp_path):
    assert paths_read(tmp_path, {"outside/x.py": "", "app/y.py": ""}, "app") == ["y.py"]
    (tmp_path / "app/linked").symlink_to(tmp_path / "outside")
    (tmp_path / "app/x.py").symlink_to(tmp_path / "outside/x.py")
    assert paths_read(tmp_path, {}, "app") == ["y.py"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere is not a folder"):
        read_folder(tmp_path / "nowhere")
