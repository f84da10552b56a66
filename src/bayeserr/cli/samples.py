"""`bayeserr samples`."""

import click

from bayeserr.cli import options
from bayeserr.cli.display import print_json, print_table

_REMARKS = {
    "exact": "Binomial law at the worst accuracy: the fewest that are guaranteed",
    "normal": "Approximate (the paper's B3)",
    "hoeffding": "Guaranteed",
    "chebyshev": "Guaranteed (the paper's B2)",
}
_REMARKS_WITH_ACCURACIES = {
    "normal": "Approximate, for the given accuracies",
    "chebyshev": "Guaranteed for the given accuracies (the paper's B1)",
}


def _numbers(ctx: click.Context, param: click.Parameter, text: str | None) -> list[float] | None:
    return None if text is None else [options.Fraction(ends=True).convert(item, param, ctx) for item in text.split(",")]


@click.command("samples")
@click.option(
    "--delta",
    type=options.Fraction(),
    default=0.01,
    show_default=True,
    help="How far the measured error may be from the true one; 0.01 is one percentage point.",
)
@click.option(
    "--confidence",
    type=options.Fraction(),
    default=0.95,
    show_default=True,
    help="How sure it must be to be that near.",
)
@click.option(
    "--accuracies", metavar="LIST", callback=_numbers, help="Each class's accuracy, if roughly known: 0.9,0.8,0.95."
)
@click.option("--priors", metavar="LIST", callback=_numbers, help="The priors of those classes. [default: equal]")
@options.json_option
def command(
    delta: float, confidence: float, accuracies: list[float] | None, priors: list[float] | None, as_json: bool
) -> None:
    """How many samples does it take to measure an error rate?

    Gives the number of independent test samples, over all classes, by each method.

    \b
    Examples:
      bayeserr samples --delta 0.01
      bayeserr samples --delta 0.01 --accuracies 0.8,0.8
    """
    from bayeserr.confidence import METHODS, sample_size

    if priors and not accuracies:
        raise click.UsageError("--priors weighs the classes of --accuracies, so it needs them.")
    sizes = {method: sample_size(delta, confidence, method) for method in METHODS}
    informed = {
        method: sample_size(delta, confidence, method, class_accuracies=accuracies, priors=priors)
        for method in (_REMARKS_WITH_ACCURACIES if accuracies else ())
    }
    if as_json:
        print_json({"delta": delta, "confidence": confidence, "samples": sizes, "with_accuracies": informed or None})
        return
    rows = [[method, f"{size:,}", _REMARKS[method]] for method, size in sizes.items()]
    rows += [[method, f"{size:,}", _REMARKS_WITH_ACCURACIES[method]] for method, size in informed.items()]
    title = (
        f"Samples that put a measured error within ±{delta:g} of the true one, with {100 * confidence:.10g}% confidence"
    )
    print_table(title, ["Method", "Samples", ""], rows, left=(0, 2))
