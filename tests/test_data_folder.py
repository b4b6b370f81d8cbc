import secrets

from editor.data_folder import prepare_data_folder


def test_of_two_processes_that_start_together_the_slower_takes_the_others_key(tmp_path, monkeypatch):
    def overtaken(_):
        (tmp_path / "secret-key").write_text("the other's key")
        return "this one's key"

    monkeypatch.setenv("TOOLBRIEF_DATA", str(tmp_path))
    monkeypatch.setattr(secrets, "token_urlsafe", overtaken)
    assert prepare_data_folder()[1] == "the other's key"
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]
