"""What a rule asks for: a function, its settings and the state of its code."""

from typing import Any

from bayeserr.replication.pipeline.fingerprint import fingerprint

RUNNER = "bayeserr.replication.pipeline.job"


def call(function: str, /, **settings: Any) -> dict[str, Any]:
    """The `params` of a rule that runs "module:function" with these keyword arguments.

    Snakemake reruns a rule whose params change, so a new setting or edited code reruns just what it can affect.
    """
    module = function.partition(":")[0]
    return {"function": function, "settings": settings, "code": fingerprint(module, RUNNER)}
