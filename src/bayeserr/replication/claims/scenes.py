"""The claim made of Figure 4, judged on the scenes that stand in for the paper's data."""

import pandas as pd

from bayeserr.replication.claims.claim import Finding, claim, require_precision, rows, some
from bayeserr.replication.claims.wording import STANDARD_ERRORS, listed

FAIRLY_GOOD = 0.05
SCENES = {"normal": "normal pixels", "fields": "synthetic fields", "indian_pines": "Indian Pines"}


@claim(
    "P33",
    where="Figure 4",
    statement="Simulated errors agree fairly well with those of the training pixels, and are the more optimistic.",
    printed="fairly good agreement",
    rule=f"On substitute scenes (see U1). Reproduced if on real pixels the overall gap is within {FAIRLY_GOOD} for "
    f"every feature set and positive on average, by {STANDARD_ERRORS} standard errors. Holds with a condition (the "
    "classes are near normal) if it is positive there but that small only for normal pixels.",
)
def simulation_against_training_pixels(fig4_errors: pd.DataFrame) -> Finding:
    overall = some(fig4_errors[fig4_errors["class"].isna()], "an overall error")
    require_precision(STANDARD_ERRORS * overall.gap_standard_error.max() < FAIRLY_GOOD, "runs")
    scenes = {scene: rows(overall, scene=scene) for scene in SCENES}
    largest = {scene: table.gap_mean.loc[table.gap_mean.abs().idxmax()] for scene, table in scenes.items()}
    real = scenes["indian_pines"]
    optimistic = real.gap_mean.mean() > STANDARD_ERRORS * real.gap_standard_error.mean()
    gaps = (f"{largest[scene]:+.3f} for {name}" for scene, name in SCENES.items())
    return Finding(
        computed=f"Resubstitution less simulated error, at its largest over the feature sets: {listed(gaps)}. "
        "Where it is negative, the simulation is the less optimistic.",
        uncertainty=f"standard error at most {overall.gap_standard_error.max():.4f}",
        holds=optimistic and abs(largest["indian_pines"]) <= FAIRLY_GOOD,
        holds_in_part=optimistic and abs(largest["normal"]) <= FAIRLY_GOOD,
    )
