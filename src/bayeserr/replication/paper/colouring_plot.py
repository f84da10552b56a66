"""Figure 3."""

import pandas as pd
from matplotlib.figure import Figure

from bayeserr.plots.style import PALETTE, style
from bayeserr.replication.paper.contours import draw_contour

TITLES = {
    "wanted": "(a) Wanted: $N(M, K)$",
    "standard": r"(b) $X \sim N(0, I)$",
    "scaled": r"(c) Scaled: $\Lambda^{1/2} X$",
    "rotated": r"(d) Rotated: $Q \Lambda^{1/2} X$",
    "shifted": r"(e) Shifted: $Q \Lambda^{1/2} X + M$",
}


@style()
def plot_colouring(fig3_densities: pd.DataFrame, fig3_samples: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(9.5, 2.1))
    panels = figure.subplots(1, len(fig3_densities), sharex=True, sharey=True)
    for axes, density in zip(panels, fig3_densities.itertuples(), strict=True):
        points = fig3_samples[fig3_samples["step"] == density.step]
        axes.plot(points["x_1"], points["x_2"], ".", color=PALETTE[5], markersize=2)
        covariance = [[density.variance_1, density.covariance], [density.covariance, density.variance_2]]
        colour = PALETTE[1] if density.step in ("wanted", "shifted") else PALETTE[0]
        for radius in (1, 2):
            draw_contour(axes, (density.mean_1, density.mean_2), covariance, radius, color=colour, linewidth=1.1)
        axes.set(xlabel="$x_1$", aspect="equal")
        axes.set_title(TITLES[density.step], loc="left", fontsize=9)
    panels[0].set_ylabel("$x_2$")
    return figure
