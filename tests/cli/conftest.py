import sys

import pytest

from ocrner.cli import main


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in the test's folder, for its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def cli(*arguments):
        monkeypatch.setattr(sys, "argv", ["ocrner", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return cli
