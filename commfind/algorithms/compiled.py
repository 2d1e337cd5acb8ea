"""The one way in which kernels are compiled.

A kernel allocates nothing: its caller passes the scratch arrays. That lets it run without reference counting, which
would cost more than the work on a short column. numba checks only a kernel's own file for changes, so kernels that call
each other share a file.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic


def kernel[Function: Callable[..., object]](function: Function) -> Function:
    """Compile `function` on first use, free of the GIL, and keep the code on disk where a folder is writable."""
    return _compile(function, fastmath=set())


def summing_kernel[Function: Callable[..., object]](function: Function) -> Function:
    """A kernel that may add in any order, and so with vector instructions. Its sums should be in double precision."""
    return _compile(function, fastmath={"reassoc", "nsz"})


def inlined[Function: Callable[..., object]](function: Function) -> Function:
    """A short kernel that is copied into the kernels that call it, which saves passing its arrays."""
    return _compile(function, fastmath=set(), forceinline=True)


def _compile[Function: Callable[..., object]](function: Function, **particular: Any) -> Function:
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    compiled = numba.njit(**particular, **options)(function)
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(Function, compiled)


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        for_reading, into_every_level, as_data = number(0), number(3), number(1)
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, for_reading, into_every_level, as_data])

    return numba.void(array, index), generate


prefetch = cast(Callable[[Any, int], None], _prefetch)
"""In a kernel, start loading `array[index]` into the cache. An index out of range does no harm."""
