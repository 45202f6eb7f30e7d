"""ResourceList: amounts by resource name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._errors import located
from ._native import List, Quantity, list_read, validate_name
from ._pydantic import list_schema
from ._types import Absent, Rounding

if TYPE_CHECKING:
    from typing_extensions import Self

Number: TypeAlias = float | Decimal | Fraction
Amount: TypeAlias = Quantity | str | Number
# Any, since the values of a literal such as {"cpu": 1, "memory": "1Gi"} are inferred as object.
Amounts: TypeAlias = Mapping[str, Any] | Iterable[tuple[str, Amount]] | str

_ZERO = Quantity()
_allocate = object.__new__
_STANDARD_KEYWORD = re.compile(
    r"""(?: (?P<prefix>requests|limits|services) _ )?
        (?P<name>cpu|memory|storage|ephemeral_storage|hugepages_[^_]+|loadbalancers|nodeports)""",
    re.VERBOSE,
)


def native_list(amounts: Amounts | None, strict: bool = False, require_digit: bool = False) -> List:
    """The C library's list of anything that ResourceList takes."""
    if isinstance(amounts, ResourceList):
        return amounts._list
    if isinstance(amounts, str):
        return List.from_text(amounts, strict, require_digit)
    read: Callable[[Any], Quantity] = Quantity
    if strict or require_digit:
        read = partial(Quantity, strict=strict, require_digit=require_digit)
    quantities = {}
    for name, amount in dict(() if amounts is None else amounts).items():
        try:
            quantities[name] = read(amount)
        except (TypeError, ValueError, OverflowError) as error:
            raise located(error, name) from None
    return List.from_dict(quantities)


def _name_of(keyword: str) -> str:
    """A keyword can hold neither "-" nor ".", so in a standard name "_" stands for both."""
    match = _STANDARD_KEYWORD.fullmatch(keyword)
    if not match:
        return keyword
    return (f"{match['prefix']}." if match["prefix"] else "") + match["name"].replace("_", "-")


def wrap(native: List) -> ResourceList:
    result = _allocate(ResourceList)
    result._list = native
    return result


class ResourceList(Mapping[str, Quantity]):
    """An immutable mapping from resource name to Quantity, in name order.

    It is made from a mapping, pairs, keywords, or kubectl's "cpu=500m,memory=1Gi". An absent name
    differs from one whose amount is zero. `strict` and `require_digit` are those of Quantity, and
    `strict` also refuses a name that is not a qualified name.
    """

    __slots__ = ("_list",)
    _list: List

    # NumPy's scalars then leave an operator to us, in place of taking the list for a sequence.
    __array_priority__ = -1.0

    def __new__(
        cls,
        amounts: Amounts | None = None,
        /,
        *,
        strict: bool = False,
        require_digit: bool = False,
        **more: Amount,
    ) -> Self:
        self = super().__new__(cls)
        self._list = native_list(amounts, strict, require_digit)
        if more:
            named = {_name_of(keyword): amount for keyword, amount in more.items()}
            self._list = native_list({**self, **named}, strict, require_digit)
        if strict:
            for name in self:
                validate_name(name)
        return self

    @staticmethod
    def read(amounts: object, *, strict: bool = False, require_digit: bool = False) -> ResourceList:
        """Reads a manifest's amounts as the API server does: None is zero, and text is trimmed."""
        return wrap(list_read({} if amounts is None else amounts, strict, require_digit, {}))

    @staticmethod
    def total(lists: Iterable[Amounts]) -> ResourceList:
        """The sum of the lists. Unlike sum(), it stays fast where they have many distinct names."""
        if isinstance(lists, str | Mapping):
            raise TypeError("expected a collection of resource lists, not one list")
        return wrap(List.total(map(native_list, lists)))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object, /) -> Any:
        return list_schema(cls)

    def __getitem__(self, name: str) -> Quantity:
        amount = self._list.get(name)
        if amount is None:
            raise KeyError(name)
        return amount

    def __iter__(self) -> Iterator[str]:
        return iter(self._list.names())

    def __len__(self) -> int:
        return len(self._list)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ResourceList):
            return self._list.equal(other._list)
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    def __str__(self) -> str:
        text = self._list.to_text()
        return repr(self) if text is None else text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.to_dict()!r})"

    # Stored pickles depend on this form: the constructor and a dict of quantities.
    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),), getattr(self, "__dict__", None)

    def to_dict(self) -> dict[str, str]:
        """Canonical text by name, as JSON and the Kubernetes clients take it."""
        return {name: str(amount) for name, amount in self.items()}

    @property
    def cpu(self) -> Quantity:
        """The amount, or zero if it is absent."""
        return self.get("cpu", _ZERO)

    @property
    def memory(self) -> Quantity:
        """The amount, or zero if it is absent."""
        return self.get("memory", _ZERO)

    @property
    def storage(self) -> Quantity:
        """The amount, or zero if it is absent."""
        return self.get("storage", _ZERO)

    @property
    def ephemeral_storage(self) -> Quantity:
        """The amount, or zero if it is absent."""
        return self.get("ephemeral-storage", _ZERO)

    @property
    def pods(self) -> Quantity:
        """The amount, or zero if it is absent."""
        return self.get("pods", _ZERO)

    def __add__(self, other: Mapping[str, Any]) -> ResourceList:
        if not isinstance(other, Mapping):
            return NotImplemented
        return wrap(self._list.add(native_list(other)))

    def __radd__(self, other: Mapping[str, Any] | Literal[0]) -> ResourceList:
        if isinstance(other, Mapping):
            return ResourceList(other) + self
        is_start_of_sum = isinstance(other, int) and other == 0
        return wrap(self._list) if is_start_of_sum else NotImplemented

    def __sub__(self, other: Mapping[str, Any]) -> ResourceList:
        if not isinstance(other, Mapping):
            return NotImplemented
        return wrap(self._list.sub(native_list(other)))

    def __rsub__(self, other: Mapping[str, Any]) -> ResourceList:
        return ResourceList(other) - self if isinstance(other, Mapping) else NotImplemented

    def __mul__(self, factor: Number) -> ResourceList:
        if _ZERO.__mul__(factor) is NotImplemented:
            return NotImplemented
        return self.multiply(factor)

    __rmul__ = __mul__

    def __or__(self, other: Mapping[str, Any]) -> ResourceList:
        return ResourceList({**self, **other}) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Mapping[str, Any]) -> ResourceList:
        return ResourceList({**other, **self}) if isinstance(other, Mapping) else NotImplemented

    def multiply(
        self, factor: Number, *, steps: Amounts | None = None, rounding: Rounding = "up"
    ) -> ResourceList:
        """Each amount times `factor`, rounded once to its name's amount in `steps`, or to 1n."""
        sizes = ResourceList(steps)
        if isinstance(factor, int | Fraction):
            above, below = factor.as_integer_ratio()
            if max(abs(above), below) < 2**63:
                return wrap(self._list.mul_ratio(above, below, sizes._list, rounding))
        return ResourceList(
            (name, amount.multiply(factor, step=sizes.get(name), rounding=rounding))
            for name, amount in self.items()
        )

    def sub_clamped(self, other: Amounts) -> ResourceList:
        """`self - other`, with zero in place of each negative result."""
        return wrap(self._list.sub_clamped(native_list(other)))

    def max(self, other: Amounts) -> ResourceList:
        """The larger amount of each name; a name in one list alone keeps its amount."""
        return wrap(self._list.max(native_list(other)))

    def min(self, other: Amounts) -> ResourceList:
        """The smaller amount of each name; a name in one list alone keeps its amount."""
        return wrap(self._list.min(native_list(other)))

    def mask(self, names: Iterable[str]) -> ResourceList:
        """The entries with these names."""
        if isinstance(names, str):
            raise TypeError(f"expected a collection of names, such as [{names!r}]")
        return wrap(self._list.mask(List.from_dict(dict.fromkeys(names, _ZERO))))

    def without_zeros(self) -> ResourceList:
        """The entries that are not zero."""
        return wrap(self._list.remove_zeros())

    def negatives(self) -> ResourceList:
        """The entries that are negative."""
        return wrap(self._list.negatives())

    def as_stored(self) -> ResourceList:
        """The list as the API server stores it: rounded away from zero to milli-units."""
        return wrap(self._list.round_as_stored())

    def diff(self, to: Amounts) -> ResourceList:
        """The change `to - self` of each name that differs as stored. Empty if none does."""
        return wrap(self._list.diff(native_list(to)))

    def excess(self, capacity: Amounts, *, absent: Absent = "zero") -> ResourceList:
        """By how much each name exceeds `capacity`.

        A name that it lacks is "zero" or "unlimited". Names are compared as they are: for a pod
        against a ResourceQuota or a node, which count more than that, see Policy and Node.
        """
        return wrap(self._list.excess(native_list(capacity), absent))

    def fits(self, capacity: Amounts, *, absent: Absent = "zero") -> bool:
        """Whether nothing exceeds `capacity`."""
        return not self.excess(capacity, absent=absent)

    def fit_count(self, capacity: Amounts, *, absent: Absent = "zero") -> int | None:
        """How many whole times the list fits in `capacity`; None if nothing bounds that.

        It knows nothing of `pods` or of quota keys: see Node.fit_count and Policy.fit_count.
        """
        return self._list.fit_count(native_list(capacity), absent)
