"""The determinants of all subsets of one size, at a few operations a subset.

Subsets are the nodes of a tree: the children of S + a are S + a + b for each later sibling S + b. A child's pivot
follows from its parent's, that sibling's, and their covariance given S: one Schur-complement step.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from bayeserr._util.arrays import CACHE_DOUBLES, Booleans, Floats, Integers, blocks
from bayeserr.selection._cost import Work
from bayeserr.selection._stack import Complexes, pivot_terms

Entries = Callable[[Integers, Integers], Complexes]


@dataclass(frozen=True)
class _Level:
    """Nodes of one depth, with siblings side by side."""

    depth: int
    subsets: Integers  # (nodes, the leaves' depth), of which the first `depth` columns are set
    totals: Floats  # (nodes, width)
    pivots: Complexes  # (nodes, width): the last feature's variance given the others
    reciprocals: Complexes  # (nodes, width): of the pivots
    later: Integers  # (nodes,): the number of later siblings
    first: Integers  # (children,): the earlier of each two siblings
    second: Integers  # (children,): the later
    link: Entries  # for such siblings, (..., width): their last features' covariance given the others

    def links(self, rows: slice) -> Complexes:
        return self.link(self.first[rows], self.second[rows])

    def children(self, rows: slice | Integers, links: Complexes) -> tuple[Integers, Floats, Complexes]:
        """The subsets, totals and pivots of these children. Their `links` are overwritten."""
        parent, sibling = self.first[rows], self.second[rows]
        pivots = np.square(links, out=links)
        pivots *= self.reciprocals.take(parent, axis=0)
        np.subtract(self.pivots.take(sibling, axis=0), pivots, out=pivots)
        totals = pivot_terms(pivots)
        totals += self.totals.take(parent, axis=0)
        subsets = self.subsets.take(parent, axis=0)
        subsets[:, self.depth] = self.subsets[:, self.depth - 1][sibling]
        return subsets, totals, pivots


@dataclass(frozen=True)
class Tree:
    """A walk over the subsets of `features` for the `width` matrices whose elements `entries` gives.

    `keep(subsets, totals)` says which inner nodes to go on from; no superset of the others is visited.
    """

    entries: Entries
    features: Integers
    width: int
    keep: Callable[[Integers, Floats], Booleans]
    work: Work

    def leaves(self, depth: int, start: Floats | float = 0.0) -> Iterator[tuple[Integers, Floats]]:
        """Blocks of subsets (N, depth) with their totals (N, width), which count from `start`."""
        pivots = self.entries(self.features, self.features)
        subsets, totals = self.features[:, None], start + pivot_terms(pivots)
        if depth == 1:
            yield subsets, totals
            return
        kept = self.keep(subsets, totals)
        features = self.features[kept]
        root = self._level(
            1,
            subsets[kept].repeat(depth, axis=1),
            totals[kept],
            pivots[kept],
            parents=np.zeros_like(features),
            link=lambda first, second: self.entries(features[first], features[second]),
        )
        yield from self._descend(root, depth - 1)

    @property
    def _block(self) -> int:
        return max(CACHE_DOUBLES // self.width, 1)

    def _descend(self, level: _Level, remaining: int) -> Iterator[tuple[Integers, Floats]]:
        parts = blocks(len(level.first), self._block)
        if remaining == 1:
            yield from (level.children(rows, level.links(rows))[:2] for rows in parts)
            return
        links = np.empty((len(level.first), self.width), complex)
        for part in parts:
            links[part] = level.links(part)
        parents = np.flatnonzero(level.later >= remaining)
        sizes = level.later[parents]
        # Many blocks' worth at a time, so that the indexing is a small part of the work. Leaves are never stored.
        batch = np.cumsum(sizes if remaining == 2 else sizes * (sizes + 1) // 2) // (2 * self._block)
        starts = np.cumsum(level.later) - level.later
        for group in np.split(parents, np.flatnonzero(batch[1:] != batch[:-1]) + 1):
            rows = _ranges(starts[group], level.later[group])
            if len(rows) and (below := self._next_level(level, links, rows, starts, remaining)):
                yield from self._descend(below, remaining - 1)

    def _next_level(
        self, level: _Level, links: Complexes, rows: Integers, starts: Integers, remaining: int
    ) -> _Level | None:
        subsets, totals, pivots = level.children(rows, links.take(rows, axis=0))
        self.work.spend(len(rows) * self.width)
        kept = self.keep(subsets[:, : level.depth + 1], totals)
        if not kept.all():
            parents = level.first[rows]
            kept &= np.bincount(parents, kept)[parents] >= remaining
            if not kept.any():
                return None
            rows, subsets, totals, pivots = rows[kept], subsets[kept], totals[kept], pivots[kept]
        parents, sibling, covariances = level.first[rows], level.second[rows], links.take(rows, axis=0)
        offset, slopes = starts[sibling] - sibling - 1, level.reciprocals.take(parents, axis=0)
        slopes *= covariances

        def link(first: Integers, second: Integers) -> Complexes:
            explained = slopes.take(first, axis=0)
            explained *= covariances.take(second, axis=0)
            return np.subtract(links.take(offset[first] + sibling[second], axis=0), explained, out=explained)

        return self._level(level.depth + 1, subsets, totals, pivots, parents, link)

    def _level(
        self, depth: int, subsets: Integers, totals: Floats, pivots: Complexes, parents: Integers, link: Entries
    ) -> _Level:
        nodes = np.arange(len(parents))
        later = np.searchsorted(parents, parents, side="right") - nodes - 1
        first, second = np.repeat(nodes, later), _ranges(nodes + 1, later)
        self.work.spend(len(first) * self.width)
        return _Level(depth, subsets, totals, pivots, np.reciprocal(pivots), later, first, second, link)


def _ranges(starts: Integers, lengths: Integers) -> Integers:
    """The ranges with these starts and lengths, end to end."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
