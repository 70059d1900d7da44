"""The methods by name. The command line, the app and the Python API all offer what is listed here.

A method is loaded only when it is used, so that `--help` can list the names without waiting for Polars.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from worthit.errors import WorthitError

if TYPE_CHECKING:
    from worthit.score.methods.verdict import Method

# Each names a file beside this one, or a folder with a `method.py`, which defines `METHOD`.
METHODS = ["evidence", "belief", "graph", "stars"]


@cache
def method_named(name: str) -> "Method":
    if name not in METHODS:
        raise WorthitError(f"There is no method {name!r}. Choose from {', '.join(METHODS)}.")
    module = import_module(f"{__package__}.{name}")
    is_folder = hasattr(module, "__path__")
    method: Method = (import_module(".method", module.__name__) if is_folder else module).METHOD
    return method
