"""The Merkle tree of RFC 6962, so that one job can be proved to be under a seal without showing the others."""

import hashlib
from collections.abc import Iterable, Sequence

Path = list[tuple[str, str]]  # from a leaf upwards: each sibling's side, and its hash in hex


def leaf(data: bytes) -> bytes:
    return hashlib.sha256(b"\0" + data).digest()


def _node(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\1" + left + right).digest()


class Tree:
    """Keeps only the tops of its full subtrees, so its memory does not grow with the leaves."""

    def __init__(self, leaves: Iterable[bytes] = ()) -> None:
        self._size = 0
        self._tops: list[bytes] = []
        for each in leaves:
            self.add(each)

    def add(self, top: bytes) -> None:
        self._size += 1
        size = self._size
        while size % 2 == 0:  # Two full subtrees of one size become one.
            top = _node(self._tops.pop(), top)
            size //= 2
        self._tops.append(top)

    def root(self) -> str:
        top = self._tops[-1] if self._tops else b""
        for left in reversed(self._tops[:-1]):
            top = _node(left, top)
        return top.hex()


def path_to_root(leaves: Sequence[bytes], index: int) -> Path:
    if len(leaves) == 1:
        return []
    split = _largest_power_of_two_below(len(leaves))
    left = leaves[:split]
    right = leaves[split:]
    if index < split:
        return [*path_to_root(left, index), ("right", Tree(right).root())]
    return [*path_to_root(right, index - split), ("left", Tree(left).root())]


def _largest_power_of_two_below(number: int) -> int:
    return 2 ** ((number - 1).bit_length() - 1)


def root_from_path(top: bytes, path: Path) -> str:
    for side, sibling in path:
        other = bytes.fromhex(sibling)
        top = _node(other, top) if side == "left" else _node(top, other)
    return top.hex()
