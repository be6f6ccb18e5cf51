"""Results that are computed when first needed, and then kept."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """Like `functools.cached_property`, but with no lock.

    On Python 3.11 that one holds a single lock for all instances, so one visitor's long run would
    make every other visitor wait.
    """

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value


class Kept(Generic[Value]):
    """The few most recent results for each owner. They go when their owner does."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.results: WeakKeyDictionary[object, dict[Hashable, Value]] = WeakKeyDictionary()

    def get(self, owner: object, key: Hashable, compute: Callable[[], Value]) -> Value:
        """The result must not refer to its owner, or neither would ever go."""
        known = self.results.get(owner, {})
        result = known[key] if key in known else compute()
        # A new dictionary each time, as other threads may be reading the old one.
        others = [item for item in self.results.get(owner, {}).items() if item[0] != key]
        self.results[owner] = dict([*others, (key, result)][-self.size :])
        return result
