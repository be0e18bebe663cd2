# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
u8: TypeAlias = int
u16: TypeAlias = int
u32: TypeAlias = int
u64: TypeAlias = int
i16: TypeAlias = int
i32: TypeAlias = int
i64: TypeAlias = int
p_u8: TypeAlias = cython.Array[int]
p_u16: TypeAlias = cython.Array[int]
p_u32: TypeAlias = cython.Array[int]
p_u64: TypeAlias = cython.Array[int]
p_i32: TypeAlias = cython.Array[int]
p_i64: TypeAlias = cython.Array[int]
p_double: TypeAlias = cython.Array[float]
u8x256: TypeAlias = cython.Array[int]
u8x2048: TypeAlias = cython.Array[int]
u16x2048: TypeAlias = cython.Array[int]
i32x16: TypeAlias = cython.Array[int]
i32x64: TypeAlias = cython.Array[int]
i64x64: TypeAlias = cython.Array[int]
u32x256: TypeAlias = cython.Array[int]
u64x256: TypeAlias = cython.Array[int]
def bit(index: int) -> int: ...
def halves(high: int, low: int) -> int: ...
def high_half(x: int) -> int: ...
def popcount(x: int) -> int: ...
def lowest(x: int) -> int: ...
def scramble(x: int) -> int: ...
def zeroed(count: int, size: int) -> Any: ...
def resized(block: object, count: int, size: int) -> Any: ...
def items(buffer: object, size: int) -> Any: ...
