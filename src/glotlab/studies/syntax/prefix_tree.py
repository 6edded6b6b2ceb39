"""Pairs share most of their prefixes. In a tree of prefixes, a model reads each of them once."""

from collections.abc import Iterator, Sequence

import numpy as np

Ids = tuple[int, ...]


class PrefixTree:
    """A node is a prefix that a model must read. A term is a word's log-probability after one.

    The words that open both sentences of a pair add the same to both, and get no terms.
    """

    def __init__(self) -> None:
        self.tokens: list[int] = []  # the last of each prefix
        self.parents: list[int] = []  # -1 for a first token; always an earlier node
        self.depths: list[int] = []
        # The pair, 1 or -1 for its good or bad side, node, word, and whether to normalise.
        self.terms: list[tuple[int, int, int, int, bool]] = []
        self._children: dict[tuple[int, int], int] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def add(self, pair: int, good: Ids, bad: Ids) -> None:
        """Both must start with the same token, which is not scored."""
        shared, shorter = 1, min(len(good), len(bad))
        while shared < shorter and good[shared] == bad[shared]:
            shared += 1
        fork = -1
        for token in good[:shared]:
            fork = self._child(fork, token)
        for sign, ids in ((1, good), (-1, bad)):
            node = fork
            for position in range(shared, len(ids)):
                if position > shared:
                    node = self._child(node, ids[position - 1])
                # Two words after one prefix have the same normaliser, which cancels.
                cancels = position == shared < shorter
                self.terms.append((pair, sign, node, ids[position], not cancels))

    def _child(self, parent: int, token: int) -> int:
        node = self._children.setdefault((parent, token), len(self.tokens))
        if node == len(self.tokens):
            self.tokens.append(token)
            self.parents.append(parent)
            self.depths.append(self.depths[parent] + 1 if parent >= 0 else 0)
        return node

    def ancestry(self) -> np.ndarray:
        """[nodes, nodes]: whether the column's node is the row's, or comes before it."""
        visible = np.eye(len(self), dtype=bool)
        for node, parent in enumerate(self.parents):
            if parent >= 0:
                visible[node] |= visible[parent]
        return visible


def prefix_trees(pairs: Sequence[tuple[Ids, Ids]], room: int) -> Iterator[PrefixTree]:
    """Trees of about `room` nodes. In sorted order, only the stem is read again in the next."""
    tree = PrefixTree()
    for index in sorted(range(len(pairs)), key=pairs.__getitem__):
        good, bad = pairs[index]
        if good != bad:
            tree.add(index, good, bad)
        if len(tree) >= room:
            yield tree
            tree = PrefixTree()
    if len(tree):
        yield tree
