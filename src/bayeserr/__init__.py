"""How often will a classifier of normal patterns be wrong?

Names load on first use, so that importing the package, and with it starting the command, costs nothing.
"""

from importlib import import_module

TYPE_CHECKING = False  # type checkers honour the name, and importing `typing` is not free
if TYPE_CHECKING:
    from typing import Any

_NAMES_BY_MODULE = {
    "classes": ["Classes"],
    "confidence": ["sample_size"],
    "exceptions": ["ConvergenceError", "InputError", "PrecisionWarning", "SingularCovarianceError"],
    "files": ["read_classes", "read_samples"],
    "multiclass.discriminants": ["classify"],
    "multiclass.precise": ["bayes_error"],
    "multiclass.sample_errors": ["hold_out", "leave_one_out", "resubstitution"],
    "multiclass.simulation": ["simulate"],
    "selection": ["select_by_size", "select_features"],
    "statistics": ["Statistics"],
    "two_class.bounds": ["error_bounds"],
    "two_class.exact": ["exact_error"],
    "two_class.measures": [
        "bhattacharyya",
        "bhattacharyya_terms",
        "chernoff",
        "divergence",
        "jeffries_matusita",
        "transformed_divergence",
    ],
    "two_class.pair": ["Pair"],
    "two_class.roc": ["errors_at_threshold", "roc_curve"],
    "pair_table": ["separability"],
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

__all__ = [*sorted(_MODULE_OF), "novelty"]


def __getattr__(name: str) -> "Any":
    if name == "novelty":
        return import_module(".novelty", __name__)
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
