"""Handles. One names a slot and the serial number of its occupant, so a stale one is never taken for another."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Generic, Protocol, Self, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.errors import TickfolkError


class Store(Protocol):
    """`table.arrays` has the column "serial", which is 0 in a free slot. `epoch` changes whenever anyone leaves."""

    @property
    def table(self) -> Any: ...
    @property
    def epoch(self) -> int: ...


def gone(handle: object, serial: int) -> TickfolkError:
    return TickfolkError(
        f"{type(handle).__name__} {serial} is gone. Test `.alive` before using one that may be."
    )


H = TypeVar("H")


class Members(Generic[H]):
    """Many at once, in a fixed order. Those who are gone drop out, so arrays are as long as `len` is now."""

    __slots__ = ("_epoch", "_living", "_serials", "_slots", "_store")

    def __init__(self, store: Store, slots: NDArray[Any]) -> None:
        self._store = store
        self._slots = self._living = slots
        self._serials = store.table.arrays["serial"][slots]
        self._epoch = store.epoch

    def _live(self) -> NDArray[Any]:
        if self._epoch != self._store.epoch:
            self._living = self._slots[self._exist()]
            self._epoch = self._store.epoch
        return self._living

    def _exist(self) -> Any:
        return self._store.table.arrays["serial"][self._slots] == self._serials

    def _one(self, slot: int) -> H:
        raise NotImplementedError

    def _some(self, slots: NDArray[Any]) -> Self:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._live())

    def __iter__(self) -> Iterator[H]:
        return iter([self._one(slot) for slot in self._live().tolist()])

    @overload
    def __getitem__(self, index: int) -> H: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, index: Any) -> H | Self:
        """One by position; or some, by a slice, a list of positions or a mask."""
        try:
            chosen = self._live()[index]
        except IndexError as error:
            raise NoSuchMember(
                f"The group has {len(self)} members, so that index does not fit: {error}"
            ) from None
        if np.ndim(chosen) == 0:
            return self._one(int(chosen))
        chosen = chosen.ravel()
        _, firsts = np.unique(chosen, return_index=True)
        return self._some(chosen[np.sort(firsts)])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)}>"


class NoSuchMember(TickfolkError, IndexError):
    """A refusal that code written for a list also understands."""
