"""Replacements for the two quantity functions of kubernetes.utils."""

import decimal
from decimal import Decimal

from ._native import Quantity
from ._types import Rounding

_ROUNDINGS: dict[str, Rounding] = {
    decimal.ROUND_UP: "up",
    decimal.ROUND_DOWN: "down",
    decimal.ROUND_FLOOR: "floor",
    decimal.ROUND_CEILING: "ceiling",
    decimal.ROUND_HALF_UP: "half-up",
    decimal.ROUND_HALF_DOWN: "half-down",
    decimal.ROUND_HALF_EVEN: "half-even",
}


def _read(value: object) -> Quantity:
    """Raises only ValueError, which is what callers of kubernetes.utils catch."""
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        try:
            return Quantity(value)
        except OverflowError as error:
            raise ValueError(str(error)) from None
    # Kubernetes reads "Mi" as zero, but these callers count on an error for text without a digit.
    return Quantity(str(value), require_digit=True)


def parse_quantity(quantity: object) -> Decimal:
    """The exact value of a quantity, such as "200Mi", or of a number. Raises ValueError."""
    return _read(quantity).to_decimal()


def format_quantity(
    quantity_value: Quantity | Decimal | float, suffix: str | None, quantize: Decimal | None = None
) -> str:
    """Writes a value with `suffix`, such as "Gi". Raises ValueError.

    With a suffix, `quantize` rounds as Decimal.quantize does under the current context.
    """
    quantity = _read(quantity_value)
    try:
        if not suffix or quantize is None:
            return quantity.to_unit(suffix or "")
        return _quantized(quantity, suffix, Decimal(quantize))
    except OverflowError as error:
        raise ValueError(str(error)) from None


def _quantized(quantity: Quantity, suffix: str, quantum: Decimal) -> str:
    exponent = quantum.as_tuple().exponent
    mode = decimal.getcontext().rounding
    if not isinstance(exponent, int):
        raise ValueError(f"cannot quantize to {quantum}")
    if mode not in _ROUNDINGS:
        raise ValueError(f"the decimal context's {mode} is not supported")
    if exponent > 0:
        step = Quantity(f"1{suffix}") * Decimal((0, (1,), exponent))
        quantity = quantity.round_to(step, rounding=_ROUNDINGS[mode])
    return quantity.to_unit(suffix, max(-exponent, 0), rounding=_ROUNDINGS[mode])
