"""Results that are stored on the object that they describe, and so go when it does."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

Key = TypeVar("Key")
Owner = TypeVar("Owner")
Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")


class cached_property(Generic[Value]):
    """That of `functools`, without its lock. On Python 3.11 all visitors would wait for one long run."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value


class Recent(dict[tuple[object, ...], Any]):
    """The latest results of one method, by their arguments. A pickle leaves them behind."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Recent, ()


class WhileInUse(WeakValueDictionary[Key, Value]):
    """Results that are found again for as long as something else holds them. A pickle leaves them behind."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return WhileInUse, ()


def cached_method(
    size: int,
) -> Callable[
    [Callable[Concatenate[Owner, Arguments], Value]], Callable[Concatenate[Owner, Arguments], Value]
]:
    """Store the latest results on the first argument. They must not refer to it, or it would never go."""

    def decorate(compute: Callable[..., Value]) -> Callable[..., Value]:
        name = f"{compute.__module__}.{compute.__qualname__}"

        @wraps(compute)
        def cached(owner: object, *arguments: object) -> Value:
            known = vars(owner).get(name, {})
            result: Value = known[arguments] if arguments in known else compute(owner, *arguments)
            # A new dictionary each time, as other threads may be reading the old one.
            recent = Recent(vars(owner).get(name, {}))
            recent.pop(arguments, None)
            recent[arguments] = result
            if len(recent) > size:
                del recent[next(iter(recent))]
            vars(owner)[name] = recent
            return result

        return cached

    return decorate
