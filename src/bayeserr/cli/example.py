"""`bayeserr example`."""

from pathlib import Path

import click

from bayeserr.cli import options
from bayeserr.cli.display import print_json


@click.command("example")
@click.argument("output", type=options.OUTPUT_FILE, default="crops.csv")
@options.seed_option
@options.json_option
def command(output: Path, seed: int, as_json: bool) -> None:
    """Write a synthetic table to try the commands on.

    It has invented reflectances of five kinds of cover in six bands, with the field of each pixel. OUTPUT is crops.csv
    by default, and must not exist yet.

    \b
    Example:
      bayeserr example crops.csv
    """
    from bayeserr.files.example import write_example

    options.check_output(output, [], ".csv")
    if output.exists():
        raise click.ClickException(f"'{output}' exists already, and is left as it is. Give another name.")
    rows = write_example(output, seed)
    if as_json:
        print_json({"output": str(output), "samples": rows, "seed": seed})
    else:
        click.echo(f"Wrote {rows:,} synthetic pixels to {click.format_filename(output)}")
