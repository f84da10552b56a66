from pathlib import Path

import pytest
from click.testing import CliRunner

from bayeserr.cli import main, replicate
from bayeserr.replication.pipeline import receipts


@pytest.fixture(autouse=True)
def in_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, ["replicate", *arguments])


def test_the_whole_workflow_is_planned_with_the_overrides(capfd):
    Path("more.yaml").write_text("shards: 7\nown_data: pixels.csv")
    Path("pixels.csv").touch()
    result = run("my run", "--dry-run", "--configfile", "more.yaml", "--config", "seed=2", "study.mean_limit=1e1")
    assert result.exit_code == 0
    plan = "".join(capfd.readouterr())
    assert "results/shards/study_6.csv" in plan
    assert str(Path("pixels.csv").resolve()) in plan
    assert all(f"results/figures/fig{number}_" in plan for number in range(1, 8))


def test_a_wrong_nested_setting_reaches_the_schema(capfd):
    assert run("out", "study.mean_limit=-1").exit_code == 1
    assert "study.mean_limit: -1.0 is less than" in "".join(capfd.readouterr())


def test_a_setting_needs_a_value():
    assert "Write KEY=VALUE" in run("out", "seed").output


def test_results_of_the_users_own_are_left_alone():
    Path("results").mkdir()
    Path("results/report.html").write_text("mine")
    result = run(".")
    assert result.exit_code == 1
    assert "was not made by this command" in result.output
    assert [path.as_posix() for path in Path().rglob("*")] == ["results", "results/report.html"]


def test_an_edited_result_is_left_alone():
    Path("results").mkdir()
    Path("results/report.html").write_text("made")
    receipts.record("results/report.html")
    Path("results/report.html").write_text("annotated")
    assert "Your changes to results/report.html" in run(".").output


def test_the_missing_extra_is_explained(monkeypatch):
    monkeypatch.setattr(replicate, "find_spec", lambda name: None)
    result = run("out")
    assert result.exit_code == 1
    assert "[workflow]" in result.output
    assert not Path("out").exists()
