"""Quantity and ResourceList as field types of pydantic 2, which alone calls this."""

from collections.abc import Callable, Mapping
from typing import Any


def quantity_schema(cls: type) -> Any:
    from pydantic_core import core_schema

    return _schema(cls, lambda value: cls(value), _amount(), str, core_schema.str_schema())


def list_schema(cls: type) -> Any:
    from pydantic_core import core_schema

    def read(value: object) -> object:
        if not isinstance(value, Mapping):
            raise TypeError(f"expected a mapping of amounts, not {type(value).__name__}")
        return cls(value)

    text = core_schema.str_schema()
    given, written = core_schema.dict_schema(text, _amount()), core_schema.dict_schema(text, text)
    return _schema(cls, read, given, lambda amounts: amounts.to_dict(), written)


def _amount() -> Any:
    from pydantic_core import core_schema

    return core_schema.union_schema([core_schema.str_schema(), core_schema.float_schema()])


def _schema(
    cls: type,
    read: Callable[[object], object],
    given: Any,
    write: Callable[[Any], object],
    written: Any,
) -> Any:
    """`given` and `written` describe the JSON on the way in and on the way out."""
    from pydantic_core import PydanticCustomError, PydanticSerializationUnexpectedValue, core_schema

    def validate(value: object, _unused: object) -> object:
        # pydantic lets a TypeError or an OverflowError through, which would be a server's crash.
        try:
            return value if isinstance(value, cls) else read(value)
        except (TypeError, ValueError, OverflowError) as error:
            raise PydanticCustomError("quantity", "{cause}", {"cause": str(error)}) from error

    def serialize(value: object) -> object:
        # In a union, this sends the value on to the next member.
        if not isinstance(value, cls):
            raise PydanticSerializationUnexpectedValue(f"expected a {cls.__name__}")
        return write(value)

    return core_schema.no_info_wrap_validator_function(
        validate,
        given,
        serialization=core_schema.plain_serializer_function_ser_schema(
            serialize, return_schema=written
        ),
    )
