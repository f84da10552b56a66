import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from bayeserr.cli import main
from bayeserr.cli.novelty import command
from bayeserr.novelty import TESTS, MahalanobisTest
from bayeserr.novelty.mahalanobis import THRESHOLDS

RNG = np.random.default_rng(0)
BANDS = ["red", "green", "near infrared, 800 nm"]
WHEAT, CORN = (pd.DataFrame(mean + RNG.standard_normal((80, 3)), columns=BANDS) for mean in (10, 30))
NEW = pd.DataFrame(10 + RNG.standard_normal((40, 3)), columns=BANDS)
NEW.iloc[5] = [10, 1e6, 10]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.concat([WHEAT.assign(crop="Wheat"), CORN.assign(crop="Corn")]).to_csv("crops.csv", index=False)
    WHEAT.to_csv("wheat.csv", index=False)
    CORN.to_csv("corn.csv", index=False)
    NEW[BANDS[::-1]].assign(plot="A").to_csv("new.csv", index=False)


def run(arguments, status=0):
    result = CliRunner().invoke(main, ["novelty", *arguments.split()], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in arguments else " ".join(result.output.split())


def test_the_choices_are_the_librarys():
    choices = {option.name: getattr(option.type, "choices", None) for option in command.params}
    assert (tuple(choices["test_name"]), tuple(choices["threshold"])) == (tuple(TESTS), THRESHOLDS)


@pytest.mark.parametrize("name", TESTS)
def test_results_are_the_librarys_with_columns_matched_by_name(name):
    result = run(f"crops.csv new.csv --classes Wheat --test {name} --false-alarm 0.1 --json")
    test, scores = TESTS[name](0.1).fit(WHEAT), pd.DataFrame(result["samples"])
    assert scores.p_value.tolist() == pytest.approx(test.p_values(NEW))
    assert scores.novel.tolist() == (test.predict(NEW) == -1).tolist()
    assert (result["novel"], result["notes"]) == (scores.novel.sum(), [])


def test_the_output_keeps_row_numbers_past_a_missing_value():
    NEW.drop(index=2).reindex(NEW.index).assign(plot="A").to_csv("gaps.csv", index=False)
    text = run("wheat.csv gaps.csv -o scores.csv")
    scores = pd.read_csv("scores.csv", index_col="row")
    assert scores.distance.idxmax() == 7
    assert 4 not in scores.index
    assert f"Novel: {scores.novel.sum()} of 39" in text


def test_pooled_classes_and_fill_values_are_pointed_out():
    NEW.replace(1e6, -9999).to_csv("filled.csv", index=False)
    text = run("crops.csv filled.csv")
    assert "taken as one class" in text
    assert "fill value such as -9999 was scored in 1" in text
    assert len(run("wheat.csv filled.csv --nodata -9999 --json")["samples"]) == 39


def test_outliers_or_further_samples_set_the_threshold():
    test = MahalanobisTest().fit(WHEAT)
    assert run("wheat.csv new.csv --outliers corn.csv --json")["threshold"] == pytest.approx(test.tune(CORN).threshold_)
    calibrated = run("wheat.csv new.csv --calibration corn.csv --json")
    assert calibrated["threshold"] == pytest.approx(test.calibrate(CORN).threshold_)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--false-alarm 0.001", "at least 999 samples"),
        ("--components 2", "--components does not apply to the mahalanobis test"),
        ("--test mixture --threshold exact", "--threshold does not apply"),
        ("--outliers corn.csv --false-alarm 0.1", "Give one of them"),
        ("-o new.csv", "is an input"),
    ],
)
def test_refusals(arguments, message):
    assert message in run(f"wheat.csv new.csv {arguments}", status=1)


def test_a_missing_band_is_named():
    NEW.drop(columns="green").to_csv("short.csv", index=False)
    assert "'green'" in run("wheat.csv short.csv", status=1)
