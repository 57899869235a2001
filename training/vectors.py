"""A row of WIDTH numbers as one value in compiled code, which keeps it in the processor's vector registers.

A loop over so short a row spends most of its time on getting started, and is several times slower.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model

WIDTH = 48

# Numba's annotations keep the first argument, which callers leave out.
intrinsic: Any = extending.intrinsic

# LLVM takes a vector apart unless its length is a power of two.
_PART = ir.VectorType(ir.FloatType(), 16)
_ROW = ir.ArrayType(_PART, WIDTH // _PART.count)


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Vector")


_VECTOR = _VectorType()


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _ROW)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(data, [builder.mul(row, row.type(WIDTH))]), _ROW.as_pointer())


def _by_parts(builder: Any, operation: Callable[..., Any], rows: Any) -> Any:
    result = _ROW(None)
    for part in range(_ROW.count):
        result = builder.insert_value(
            result, operation(*(builder.extract_value(row, part) for row in rows)), part
        )
    return result


def _is_table(array: Any) -> bool:
    return array.dtype == types.float32 and array.layout == "C"


@intrinsic
def load(_typing: Any, array: Any, row: Any) -> Any:
    """Row `row` of a float32 array, taken as one run of rows of WIDTH. Bounds are not checked."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return (_VECTOR(array, row), build) if _is_table(array) else None


@intrinsic
def store(_typing: Any, array: Any, row: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return (types.void(array, row, vector), build) if _is_table(array) else None


@intrinsic
def zeros(_typing: Any) -> Any:
    return _VECTOR(), lambda *_: _ROW(None)


@intrinsic
def spread(_typing: Any, array: Any, index: Any) -> Any:
    """One number of a float32 array, taken as flat, in every place of a vector."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        value = builder.load(builder.gep(data, [arguments[1]]))
        first = builder.insert_element(_PART(None), value, ir.IntType(32)(0))
        part = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), _PART.count)(None))
        return _by_parts(builder, lambda: part, ())

    return (_VECTOR(array, types.intp), build) if _is_table(array) else None


@intrinsic
def where_positive(_typing: Any, test: Any, vector: Any) -> Any:
    """`vector` where `test` is above 0, and 0 elsewhere."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        def keep(test: Any, part: Any) -> Any:
            return builder.select(builder.fcmp_ordered(">", test, _PART(None)), part, _PART(None))

        return _by_parts(builder, keep, arguments)

    return _VECTOR(test, vector), build


def _define(symbol: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def compiled(_typing: Any, one: Any, two: Any) -> Any:
        def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return _by_parts(builder, partial(getattr(builder, instruction), flags=["contract"]), arguments)

        return _VECTOR(one, two), build

    @overload(symbol, strict=False)
    def for_vectors(one: Any, two: Any) -> Any:
        return (lambda one, two: compiled(one, two)) if one == two == _VECTOR else None


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
