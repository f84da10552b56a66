"""The `bayeserr` command. To add a subcommand, write a module here that defines `command`, and list it below."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from bayeserr._util.exceptions import ConvergenceError, InputError
from bayeserr._util.messages import naming_flags

# The summaries stand here so that --help imports none of the modules.
COMMANDS = {
    "error": "How well can the classes be told apart?",
    "separability": "Which pairs of classes get confused?",
    "select": "Which bands should be kept?",
    "report": "Answer all three in one page, and check the normal model.",
    "classify": "Make a map, and say how often it will be wrong.",
    "novelty": "Which new samples do not belong to a known class?",
    "samples": "How much more should I collect, to train or to test?",
    "fit": "Save the classes' means and covariances.",
    "example": "Write a synthetic table or scene to try the commands on.",
    "replicate": "Replicate the paper and the lecture.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A class's name need not exist in the terminal's encoding.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with naming_flags():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `bayeserr ... | head` should
        except (InputError, ConvergenceError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("Out of memory. Keep fewer bands or classes.") from error


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="bayeserr")
def main() -> None:
    """How often will a classifier of normal patterns be wrong?

    \b
    Example:
      bayeserr example crops.csv
      bayeserr error crops.csv
    """
    # The libraries make many lasting objects. Scanning them for cycles, as they load and at exit, is time wasted.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
