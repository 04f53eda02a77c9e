import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real data folder, or writes in the project."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TUTOR_HOME", str(folder))
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))
    return folder
