import json

import pytest
from hypothesis import HealthCheck, settings

from editor.cli import main

pytest_plugins = ["tests.support.fixtures", "tests.browser.fixtures"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in a folder of its own; gives its exit status, output and notices."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="shop.json"):
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=2)
        (tmp_path / name).write_text(text, "utf-8", newline="")
        return name

    return saved
