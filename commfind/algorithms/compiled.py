"""The one way in which kernels are compiled."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile `function` on first use, free of the GIL, and keep the code on disk where a folder is writable."""
    compile_ = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    compiled = compile_(function)
    try:  # noqa: SIM105
        compiled.enable_caching()
    except RuntimeError:
        pass
    return cast(Function, compiled)
