"""The workflow as a user meets it."""

import hashlib
import json
import os
import re
import signal
import time

import numpy as np
import pandas as pd
import pytest

STUDY = "results/tables/chernoff_study.csv"
AFTER_ANY_RESULT = {"report", "manifest", "all"}


def test_a_finished_run_leaves_nothing_to_do_and_verifies(project):
    assert project.planned() == set()
    assert "Verified: all 5 tables" in project.run("verify")
    assert (project / "docs/images/fig7_conjecture.png").is_file()


def test_a_setting_reruns_only_what_depends_on_it(project):
    assert project.planned("--config", "runs=3") == {"scenes", "figure_4", *AFTER_ANY_RESULT}


def test_code_reruns_only_what_imports_it(project):
    project.edit("src/bayeserr/plots/nested_error.py", "added in order", "in order")
    assert project.planned() == {"figure_4", *AFTER_ANY_RESULT}


def test_verify_names_one_edited_cell_of_the_study(project):
    cells = (project / STUDY).read_text().splitlines()[4321].split(",")
    project.edit(STUDY, ",".join(cells), ",".join([*cells[:-1], repr(float(cells[-1]) * (1 + 1e-8))]))
    assert f"{STUDY}: row 4,321 of column 'divergence'" in project.run("verify", fails=True)


def test_verify_names_a_missing_figure_and_does_not_make_it_again(project):
    (project / "results/figures/fig7_conjecture.pdf").unlink()
    assert "results/figures/fig7_conjecture.pdf: missing" in project.run("verify", fails=True)


def test_verify_fails_on_code_that_moves_a_result(project):
    project.edit("src/bayeserr/replication/paper/study_summary.py", "sets=1,", "sets=2,")
    assert "chernoff_summary.csv: row 1 of column 'sets'" in project.run("verify", fails=True)


def test_verify_says_that_the_configuration_is_another(project):
    output = project.run("verify", "--config", "seed=7", fails=True)
    assert "seed is 7, but the reference was made with" in output
    assert "rule scenes" not in output


def test_the_manifest_gives_each_output_its_rule_and_checksum(project):
    manifest = json.loads((project / "results/manifest.json").read_bytes())
    outputs = {output["path"]: output for output in manifest["outputs"]}
    on_disk = {path for path in (project / "results").rglob("*.*") if "logs" not in path.parts}
    assert {project / path for path in [*outputs, "results/manifest.json"]} == on_disk
    assert outputs[STUDY]["rule"] == "study"
    assert outputs[STUDY]["sha256"] == hashlib.sha256((project / STUDY).read_bytes()).hexdigest()
    assert manifest["versions"]["numpy"] == np.__version__
    assert manifest["settings"]["study_sets"] == 5200


def test_the_report_is_self_contained_and_takes_its_numbers_from_the_tables(project):
    page = (project / "results/report.html").read_text(encoding="utf-8")
    links = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert sum(link.startswith("data:image/png") for link in links) == 4
    assert all(link.startswith("data:") or f'id="{link[1:]}"' in page for link in links)
    assert "5,200 random two-class problems" in page
    assert "&lt;b&gt;Pc&lt;/b&gt; is bounded" in page
    assert "Departures from the paper" in page


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
def test_a_killed_run_leaves_no_result_and_the_next_run_finishes(project):
    expected = (project / STUDY).read_bytes()
    hang = "            if Path('hang').exists():\n                __import__('time').sleep(600)\n"
    project.edit("src/bayeserr/replication/paper/study.py", "yield from lines\n", "yield from lines\n" + hang)
    (project / "hang").touch()
    process = project.start(STUDY)
    try:
        while not list((project / "results/tables").glob(".*.partial")):
            assert process.poll() is None
            time.sleep(0.05)
        assert "Another run" in project.run(STUDY, fails=True)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
    assert not (project / STUDY).exists()

    (project / "hang").unlink()
    project.run(STUDY, "--config", "shards=2")
    assert (project / STUDY).read_bytes() == expected
    assert not list((project / "results").rglob(".*.partial"))


def test_own_data_joins_figure_4(project):
    pixels = np.random.default_rng(0).normal(size=(200, 2)) + np.repeat([[0, 0], [40, 0]], 100, axis=0)
    table = pd.DataFrame(pixels, columns=["red", "nir"]).assign(crop=np.repeat(["$oats$", "rye"], 100))
    table.to_csv(project / "my pixels.csv", index=False)
    settings = ["own_data=my pixels.csv", "own_label=crop", "own_class=rye"]
    project.run("scenes", "--config", *settings)
    own = pd.read_csv(project / "results/tables/fig4_errors.csv").query("scene == 'own'")
    assert own["feature"].tolist() == ["red", "nir"] * 3
    assert (own[["simulated", "resubstitution"]] == 0).all(axis=None)
    assert pd.read_csv(project / "results/tables/fig4_scenes.csv")["featured_class"].iloc[-1] == "rye"
