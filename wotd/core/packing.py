"""Dataclasses of arrays, sparse matrices and lists of strings, to bytes and back, with no pickle."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_origin, get_type_hints

import numpy as np
from scipy.sparse import csr_array

T = TypeVar("T")


def pack(value: Any) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **dict(flatten(value, "")))
    return buffer.getvalue()


def unpack(kind: type[T], data: bytes | memoryview) -> T:
    with np.load(io.BytesIO(data)) as arrays:
        value: T = restore(kind, "", arrays)
    return value


def flatten(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from flatten(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, csr_array):
        for part in ("data", "indices", "indptr", "shape"):
            yield f"{path}.{part}", getattr(value, part)
    elif isinstance(value, list):
        yield path, np.frombuffer("\0".join([*value, ""]).encode(), np.uint8)
    else:
        yield path, value


def restore(kind: Any, path: str, arrays: Mapping[str, Any]) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: restore(hint, f"{path}.{name}", arrays) for name, hint in get_type_hints(kind).items()})
    if kind is csr_array:
        data, indices, indptr, shape = (arrays[f"{path}.{part}"] for part in ("data", "indices", "indptr", "shape"))
        return csr_array((data, indices, indptr), shape=tuple(shape))
    if get_origin(kind) is list:
        return arrays[path].tobytes().decode().split("\0")[:-1]
    return arrays[path]
