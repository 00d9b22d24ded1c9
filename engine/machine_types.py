"""What the annotations and values of plain Python become in compiled code."""

# Numba's extension API is untyped.
# mypy: allow-untyped-calls, allow-untyped-decorators

from hashlib import sha256
from typing import Annotated, Any, TypeAliasType, get_args, get_origin

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, intrinsic, models, register_model, unbox

from rules.traits import Traits
from rules.variants import Variant

# NumPy arrays that compiled code sees as bare addresses: one register each, with no length.
type Words = Annotated[list[int], np.int64]
type Shorts = Annotated[list[int], np.int16]

_SCALARS = {int: types.int64, bool: types.boolean, float: types.float64, None: types.none}


def new_words(length: int) -> Any:
    return np.zeros(length, np.int64)


def signed(value: Any) -> Any:
    """The value with every integer in it as a 64-bit word, in which the last square is the sign."""
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(signed, value))
    if isinstance(value, int) and not isinstance(value, bool):
        return value - (1 << 64) if value >= 1 << 63 else int(value)
    return value


def machine_type(annotation: Any, variant: Variant) -> Any:
    origin, parts = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, TypeAliasType):
        return machine_type(annotation.__value__, variant)
    if annotation is Variant:
        return Frozen(
            traits=machine_type(Traits, variant),
            draw_rules=signed(variant.draw_rules),
            repetition_draws=variant.repetition_draws,
        )
    if annotation is Traits:
        return Frozen(**signed(variant.traits)._asdict())
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if annotation == list[int]:
        return types.int64[::1]
    if origin is Annotated:
        return Address(numba.from_dtype(np.dtype(parts[1])))
    if origin is np.ndarray:
        return numba.from_dtype(np.dtype(get_args(parts[1])[0]))[::1]
    if origin is tuple:
        return types.Tuple.from_types([machine_type(part, variant) for part in parts])
    if hasattr(annotation, "_fields"):
        fields = [machine_type(field, variant) for field in annotation.__annotations__.values()]
        return types.BaseTuple.from_types(fields, annotation)
    raise TypeError(f"{annotation} has no compiled form")


@intrinsic
def popcount(_context: Any, _word: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, words: builder.ctpop(words[0])


@intrinsic
def clock(_context: Any) -> Any:
    """`time.monotonic_ns`, through the C function that needs no GIL."""

    def call(_context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        now = cgutils.alloca_once(builder, ir.IntType(64))
        kind = ir.FunctionType(ir.IntType(32), [now.type])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "PyTime_MonotonicRaw"), [now])
        return builder.load(now)

    return types.int64(), call


class Address(types.CPointer):
    pass


register_model(Address)(models.PointerModel)


@unbox(Address)
def _address_of_array(address: Address, value: Any, call: Any) -> Any:
    kind = address.dtype[::1]
    array = call.unbox(kind, value)
    fields = call.context.make_array(kind)(call.context, call.builder, array.value)
    return NativeValue(fields.data, is_error=array.is_error)


class Frozen(types.Dummy):
    """A record whose fields are constants of its type.

    It costs nothing to pass, and the rules that a variant lacks are compiled away. Passing the traits as
    a tuple is less than half as fast.
    """

    def __init__(self, **fields: Any) -> None:
        self.fields = fields
        super().__init__(f"Frozen{sha256(repr(fields).encode()).hexdigest()[:16]}")


register_model(Frozen)(models.OpaqueModel)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = Frozen

    def generic_resolve(self, record: Frozen, name: str) -> Any:  # type: ignore[override]
        field = record.fields[name]
        return field if isinstance(field, Frozen) else numba.typeof(field)


@lower_getattr_generic(Frozen)
def _read_field(context: Any, builder: Any, record: Frozen, _value: Any, name: str) -> Any:
    field = record.fields[name]
    if isinstance(field, Frozen):
        return context.get_dummy_value()
    return context.get_constant_generic(builder, numba.typeof(field), field)


@unbox(Frozen)
def _ignore_argument(_record: Frozen, _value: Any, call: Any) -> Any:
    return NativeValue(call.context.get_dummy_value())
