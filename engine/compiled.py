"""Compiles plain Python functions, and all that they call, for one variant.

A function to be compiled imports what it needs from `rules` by name, annotates every parameter and its
result, and allocates nothing. It may call itself, but no two may call each other. The annotations:

- `int`, `bool`, `float`, `None`, their aliases, and tuples and named tuples of any of these;
- `Buffer` (pass `new_buffer()`) and `np.ndarray[tuple[int], np.dtype[...]]`, both flat and contiguous;
- `Words` and `Shorts`, which are such arrays without their length;
- `Traits`, and `Variant` for its traits and draws. These are constants, whatever is passed.
"""

from collections.abc import Callable
from functools import cache
from time import monotonic_ns
from types import FunctionType
from typing import Any, cast

import numba
import numpy as np

from engine.cache import cache_folder, claim
from engine.machine_types import clock, machine_type, popcount, signed
from rules.generator import Buffer
from rules.position import count
from rules.variants import Variant

FROM_PYTHON = "_from_python"


def compiled[**P, R](function: Callable[P, R], variant: Variant) -> Callable[P, R]:
    """The function as machine code: compiled now, or loaded from the cache. It runs without the GIL."""
    dispatcher = _compile(cast(FunctionType, function), variant, from_python=True)
    (code,) = dispatcher.overloads.values()
    return cast(Callable[P, R], lambda *arguments: code.entry_point(*map(signed, arguments)))


def is_on_disk(function: Callable[..., object], variant: Variant) -> bool:
    return any(cache_folder().glob(f"{variant.id}/*/*.{function.__name__}{FROM_PYTHON}-*.nbc"))


def new_buffer(words: int = 1 << 18) -> Buffer:
    return cast(Buffer, np.zeros(words, np.int64))


@cache
def _compile(function: FunctionType, variant: Variant, from_python: bool = False) -> Any:
    """Compile a copy whose globals are compiled too, which leaves the referee's own function as it is."""
    namespace, names = dict(function.__globals__), function.__code__.co_names
    copy = FunctionType(function.__code__, namespace)
    # Numba's cache tells functions apart by name, and not by whether Python can call them.
    copy.__qualname__ += FROM_PYTHON * from_python
    dispatcher: Any = cast(Any, numba.njit)(
        copy,
        _nrt=False,  # No reference counts, which nearly doubles the speed.
        nogil=True,
        error_model="numpy",
        forceinline=function.__name__ not in names,
        no_cpython_wrapper=not from_python,
        no_cfunc_wrapper=True,
    )
    for name in names:
        used = namespace.get(name)
        if used is count:
            namespace[name] = popcount
        elif used is monotonic_ns:
            namespace[name] = clock
        elif used is function:
            namespace[name] = dispatcher
        elif isinstance(used, FunctionType):
            namespace[name] = _compile(used, variant)
    _keep_on_disk(dispatcher, variant)
    # A recursive function without a signature crashes when it is loaded from the cache.
    *parameters, result = (machine_type(note, variant) for note in function.__annotations__.values())
    dispatcher.compile(result(*parameters))
    dispatcher.disable_compile()
    return dispatcher


def _keep_on_disk(dispatcher: Any, variant: Variant) -> None:
    """With nowhere to write, compile at every start: Numba's fallback folder would go stale."""
    if claim(folder := cache_folder() / variant.id):
        config: Any = numba.config
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            config.CACHE_DIR = usual
