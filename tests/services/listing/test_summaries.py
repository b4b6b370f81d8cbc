from pathlib import Path

from editor.services.listing import summaries


def test_a_change_to_the_code_of_review_outdates_summaries(monkeypatch):
    read_bytes = Path.read_bytes
    assert summaries._code_version() == summaries.CODE_VERSION
    monkeypatch.setattr(Path, "read_bytes", lambda path: b"" if path.name == "pending.py" else read_bytes(path))
    assert summaries._code_version() != summaries.CODE_VERSION
