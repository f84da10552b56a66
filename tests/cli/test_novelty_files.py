"""How `bayeserr novelty` reads its further files in the bands of the first."""

import json

import pytest
from click.testing import CliRunner
from sample_tables import BANDS, sample_table, saved

from bayeserr.cli import main

TABLE = sample_table(per_class=40)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(TABLE, "named.csv")
    saved(TABLE.rename(columns=str.upper), "upper.csv")
    saved(TABLE, "label_first.csv", header=False)
    saved(TABLE[[*BANDS, "class"]], "label_last.csv", header=False)
    saved(TABLE[BANDS], "bare.csv", header=False)


def run(arguments, status=0):
    result = CliRunner().invoke(main, f"novelty {arguments} --classes Wheat --json".split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output if status else json.loads(result.stdout)


def distances(arguments):
    return [sample["distance"] for sample in run(arguments)["samples"]]


@pytest.mark.parametrize("train", ["named", "label_first", "label_last"])
@pytest.mark.parametrize("new", ["upper", "label_first", "label_last", "bare"])
def test_bands_without_names_are_matched_in_order(train, new):
    assert distances(f"{train}.csv {new}.csv") == pytest.approx(distances("named.csv named.csv"))


@pytest.mark.parametrize("train", ["named.csv", "label_last.csv"])
def test_other_bands_are_refused(train):
    saved(TABLE.set_axis(["class", "red", "green", "nir"], axis=1).assign(swir=TABLE.b1**2), "other.csv")
    assert "but has red, green, nir, swir" in run(f"{train} other.csv", 1)


def test_a_header_of_wavelengths_is_not_a_sample():
    table = TABLE.set_axis(["class", "450", "550.5", "650"], axis=1)
    saved(table, "train.csv")
    saved(table[["650", "450", "550.5"]], "new.csv")
    assert distances("train.csv new.csv") == pytest.approx(distances("named.csv named.csv"))


def test_calibration_takes_only_the_known_class_and_no_fills():
    further = sample_table(per_class=40, seed=1)
    saved(further[1:40][BANDS], "clean.csv")
    further.loc[0, "b2"] = -9999
    saved(further, "mixed.csv")
    mixed, clean = (run(f"named.csv named.csv --calibration {name}.csv") for name in ("mixed", "clean"))
    assert mixed["threshold"] == clean["threshold"]
    assert (mixed["calibration"]["samples"], mixed["calibration"]["dropped"]) == (39, 1)


def test_a_fill_among_the_outliers_is_pointed_out():
    saved(TABLE[40:].replace(TABLE.b1[50], -9999), "outliers.csv")
    assert "1 of the outliers" in run("named.csv named.csv --outliers outliers.csv")["notes"][0]
