"""Runs one rule: reads its inputs, calls its function and writes what that returns."""

import logging
import pkgutil
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from bayeserr._model.statistics import Statistics
from bayeserr._util.exceptions import InputError
from bayeserr._util.output import atomic_path, write_csv
from bayeserr.files._signatures.json_format import write_statistics
from bayeserr.plots.style import laid_out, save_figure
from bayeserr.replication.pipeline import receipts
from bayeserr.replication.pipeline.drawing import drawing
from bayeserr.replication.pipeline.tables import read_table

logger = logging.getLogger(__name__)


def run_job(
    call: Mapping[str, Any], inputs: Mapping[str, Any], files: Sequence[str], outputs: Sequence[str], log: str
) -> str | None:
    """Call `call["function"]` with its settings and named inputs, and save the result to `outputs`.

    An input arrives as a DataFrame, or as a Path when its name ends in `_file` (a list of them for `_files`).
    The function returns a DataFrame, a Figure, Statistics, bytes, text or an iterator of text; or a dict of
    them by file stem. A rule without outputs returns a message. `files` are all the inputs, named or not.
    """
    logging.basicConfig(filename=log, filemode="w", encoding="utf-8", format="%(asctime)s %(message)s", force=True)
    logging.captureWarnings(True)
    logging.getLogger("bayeserr").setLevel(logging.INFO)
    logger.info("Calling %(function)s (code %(code)s) with %(settings)s", call)
    started = time.process_time()
    for output in outputs:
        receipts.forget(output)
    try:
        arguments = {name: _load(name, value) for name, value in inputs.items()}
        checksums = {path: receipts.checksum(path) for path in files if Path(path).is_file()}
        made = pkgutil.resolve_name(call["function"])(**arguments, **call["settings"])
        # A figure's drawing must be recorded before it is laid out for saving.
        for path in sorted(map(Path, outputs), key=lambda path: path.suffix != ".json"):
            _save(made[path.stem] if isinstance(made, dict) else made, path)
            receipts.record(path, call["function"], call["code"], checksums)
            logger.info("Wrote %s", path)
    except Exception as error:
        logger.error("%s", error, exc_info=not isinstance(error, InputError))
        if isinstance(error, InputError):
            raise InputError(str(error)) from None  # a subclass may not survive being pickled for Snakemake
        raise
    logger.info("Took %.1f s of CPU", time.process_time() - started)
    if outputs:
        return None
    logger.info("%s", made)
    return made


def _load(name: str, value: Any) -> Any:
    if name.endswith("_files"):
        return [Path(path) for path in value]
    return Path(value) if name.endswith("_file") else read_table(value)


def _save(result: Any, path: Path) -> None:
    if isinstance(result, pd.DataFrame):
        write_csv(result, path)
    elif isinstance(result, str | Iterator):
        with atomic_path(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
            file.writelines([result] if isinstance(result, str) else result)
    elif isinstance(result, bytes):
        with atomic_path(path) as partial:
            partial.write_bytes(result)
    elif isinstance(result, Statistics):
        write_statistics(result, path)
    elif path.suffix == ".json":
        _save(drawing(result), path)
    else:
        with laid_out(result):
            save_figure(result, path)
