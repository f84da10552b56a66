"""Whole commands, start-up included, against the script that a user would otherwise write."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.problems import labelled_samples, random_classes
from benchmarks.processes import BIN, watch
from benchmarks.timing import duration, figure

SIZES = {"300 × 4": (300, 3, 4), "10,000 × 12": (10_000, 8, 12), "10,000 × 120": (10_000, 8, 120)}
LARGE = 10_000_000

READ = "import sys, pandas as pd; X = pd.read_csv(sys.argv[1]); y = X.pop('class')\n"
FIT = READ + "X.groupby(y).mean(), X.groupby(y).cov()"
# Only the resubstitution error, where `bayeserr error` gives the model's and leave-one-out as well.
SCORE = READ + (
    "from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA\n"
    "QDA(solver='eigen').fit(X, y).score(X, y)"
)
JOBS = {
    "fit {} -o classes.json": ("pandas", FIT),
    "error {}": ("pandas and scikit-learn", SCORE),
    "separability {}": None,
    "select {} -k 3": None,
    "novelty {0} {0}": None,
    "report {} -o report.html": None,
}


def write_table(path, count, n_classes, n_features):
    classes = random_classes(n_classes, n_features)
    for start in range(0, count, 500_000):
        X, y = labelled_samples(classes, min(count - start, 500_000), seed=start)
        table = pd.DataFrame((1000 + 100 * X).round(1)).add_prefix("band").assign(**{"class": y})
        table.to_csv(path, mode="a" if start else "w", header=not start, index=False)


def cost(command, directory):
    runs = [watch(command, directory)]
    while len(runs) < 5 and sum(seconds for seconds, _ in runs) < 3:
        runs.append(watch(command, directory))
    return min(seconds for seconds, _ in runs), max(seen["all"][1] for _, seen in runs)


def row(job, size, directory):
    seconds, peak = cost([BIN / "bayeserr", *job.format("table.csv").split()], directory)
    cells = {"Command": f"`{job.format('FILE')}`", "Table": size, "Ours": f"{duration(seconds)}, {peak:,.0f} MB"}
    if not JOBS.get(job):
        return cells | {"Peer": "", "Ratio": ""}
    peer, script = JOBS[job]
    their_seconds, peak = cost([sys.executable, "-c", script, "table.csv"], directory)
    ratio = f"**{figure(their_seconds / seconds)}×**"
    return cells | {"Peer": f"{peer}: {duration(their_seconds)}, {peak:,.0f} MB", "Ratio": ratio}


def rows():
    with TemporaryDirectory() as directory:
        yield from (row(job, "", directory) for job in ("--help", "samples --delta 0.01"))
        for name, size in SIZES.items():
            write_table(Path(directory, "table.csv"), *size)
            yield from (row(job, name, directory) for job in JOBS)
        write_table(Path(directory, "table.csv"), LARGE, 8, 12)
        yield from (
            row(job, f"{LARGE:,} × 12", directory)
            for job in ("fit {} -o classes.json", "error {}", "report {} -o report.html")
        )
