"""One MCL iteration, a column at a time: expand, prune, inflate and store while the column is still in the cache.

Rows and columns stand for classes of twins. An entry's *mass* is the flow from one node to a whole class; pruning and
inflation look at its *value*, the flow to each member. Loops that filter write every item and advance only past those
that stay, since such a branch cannot be predicted. Positions are unsigned to spare the test for a negative index.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32, int32, int64, uint32, uint64

from commfind.algorithms.compiled import kernel, prefetch, summing_kernel

ENTRY = np.dtype([("row", uint32), ("mass", float32)])
BAND_SHIFT = 21
"""A float's bits from this one up name its band: each power of two has four bands."""
DIGIT_BITS = 10
ENTRIES_PER_CACHE_LINE = 8
LOOK_AHEAD = 4
ROUND_UP = float32(3)
HUB_ENTRIES = float32(2048)
TIE = float32(1 - 2e-6)
"""Values in this ratio differ by rounding alone."""
SELF, TWINS, OTHERS = 0, 1, 2
"""Places in a working column: the node itself, the rest of its class, and the first of the other classes."""


class Flow(NamedTuple):
    """A stochastic matrix by columns, each in falling order of band."""

    starts: np.ndarray
    entries: np.ndarray
    peaks: np.ndarray
    """The largest value of each column."""
    surplus: np.ndarray
    """How much more a node sends to itself than to each of its twins."""


class Rules(NamedTuple):
    """The settings, as kernels need them."""

    inflation: float32
    cutoff: float32
    select: int
    recover: int
    recover_mass: float
    skip: float32
    """Products, and inflated entries, below this share of their column's largest are left out."""
    faint: float32
    """The share that inflation turns into `skip`."""


class Scratch(NamedTuple):
    """One thread's working column. `sums` is all zero between columns."""

    sizes: np.ndarray
    """The number of nodes in each class."""
    sums: np.ndarray
    rows: np.ndarray
    values: np.ndarray
    members: np.ndarray
    places: np.ndarray
    tally: np.ndarray
    listed: np.ndarray


def new_scratch(sizes: np.ndarray) -> Scratch:
    room = len(sizes) + OTHERS + 1
    sums, values, members = np.zeros((3, room), float32)
    rows, places = np.zeros((2, room), uint32)
    return Scratch(sizes, sums, rows, values, members, places, np.zeros(1 << DIGIT_BITS, int32), np.zeros(room, ENTRY))


@kernel
def iterate_columns(
    first: int,
    stop: int,
    flow: Flow,
    origin: Flow,
    recompute: bool,
    rules: Rules,
    keep: float32,
    scratch: Scratch,
    result: Flow,
) -> tuple[int, int, float]:
    """Compute columns from `first` up to `stop`, or until `result.entries` might overflow.

    Only entries of at least `keep` times their column's peak are stored, and `result.starts` gets column lengths.
    With `recompute`, `flow` has lost its tails in that way, and each column is first made anew from `origin`.
    Returns the next column to do, the number of entries stored, and the greatest chaos.
    """
    column, stored, worst = first, 0, 0.0
    while column < stop and stored + len(scratch.sizes) <= len(result.entries):
        entries, surplus = origin.entries[origin.starts[column] : origin.starts[column + 1]], origin.surplus[column]
        if recompute:
            count, peak, surplus, _ = _step(column, entries, surplus, origin, rules, scratch)
            entries = scratch.listed[: _list_entries(count, rules.skip * peak, scratch)]
        count, peak, result.surplus[column], chaos = _step(column, entries, surplus, flow, rules, scratch)
        count = _list_entries(count, _band_floor(keep * peak), scratch)
        _sort_by_band(scratch.listed[:count], scratch.tally, result.entries[stored:])
        result.peaks[column], result.starts[column + 1] = peak, count
        column, stored, worst = column + 1, stored + count, max(worst, chaos)
    return column, stored, worst


@kernel
def _step(
    column: int, entries: np.ndarray, surplus: float32, flow: Flow, rules: Rules, scratch: Scratch
) -> tuple[int, float32, float32, float]:
    """Leave the column's next iterate in `scratch`, and return its length, peak, surplus and chaos."""
    largest = float32(0)
    for entry in entries:
        largest = max(largest, entry.mass * flow.peaks[entry.row])
    reached = _expand(entries, flow, rules.skip * largest, scratch.sums, scratch.rows[OTHERS:])
    count = _collect(column, reached, surplus * surplus, rules.faint * largest, scratch)
    top = _largest(scratch.values[:count])
    count = _prune(count, min(_pruning_cut(count, rules, scratch), top), scratch)
    values, members = scratch.values[:count], scratch.members[:count]
    chaos = _chaos(values, members, top)
    peak = _inflate(values, members, top, rules.inflation)
    return count, peak, values[SELF] - values[TWINS], chaos


@kernel
def _expand(entries: np.ndarray, flow: Flow, floor: float32, sums: np.ndarray, reached: np.ndarray) -> int:
    """Add up the products of `flow` with one column, down to `floor`. Returns how many rows they reach.

    A row with many products just above the floor has many below it too. Rounding the former up makes good most of the
    loss, and cuts the error on citation graphs to a third. The floor rises with the length of a hub's column, which
    would otherwise cost the square of its degree for products that pruning then drops.
    """
    count, bits = uint64(0), sums.view(uint32)
    for place, entry in enumerate(entries):
        soon = flow.starts[entries[min(place + LOOK_AHEAD, len(entries) - 1)].row]
        for line in range(3):
            prefetch(flow.entries, soon + line * ENTRIES_PER_CACHE_LINE)
        mass, position, end = entry.mass, uint64(flow.starts[entry.row]), uint64(flow.starts[entry.row + 1])
        least = _band_floor(floor / mass * max(float32(1), float32(end - position) / HUB_ENTRIES))
        rounded_up = least * ROUND_UP
        while position < end and flow.entries[position].mass >= least:
            row, product = flow.entries[position].row, mass * max(flow.entries[position].mass, rounded_up)
            is_new = bits[row] == 0
            sums[row] += product
            reached[count] = row
            count += uint64(is_new)
            position += uint64(1)
    return int(int64(count))


@kernel
def _collect(column: int, reached: int, surplus: float32, least: float32, scratch: Scratch) -> int:
    """Move the sums above `least` into the working column, as values."""
    sums, rows, values, members = scratch.sums, scratch.rows, scratch.values, scratch.members
    to_twin = max(sums[column] - surplus, float32(0)) / scratch.sizes[column]
    sums[column] = 0
    rows[SELF], values[SELF], members[SELF] = column, to_twin + surplus, 1
    rows[TWINS], values[TWINS], members[TWINS] = column, to_twin, scratch.sizes[column] - 1
    count = uint64(OTHERS)
    for row in rows[OTHERS : OTHERS + reached]:
        mass, sums[row] = sums[row], 0
        rows[count], values[count] = row, mass
        count += uint64(mass > least)
    for place in range(uint64(OTHERS), count):
        members[place] = scratch.sizes[rows[place]]
        values[place] /= members[place]
    return int(int64(count))


@kernel
def _pruning_cut(count: int, rules: Rules, scratch: Scratch) -> float32:
    """The smallest value that stays: the cutoff, or the `select`th largest, or else the `recover`th largest."""
    values, members = scratch.values[:count], scratch.members[:count]
    cut = rules.cutoff
    nodes, mass = _at_least(cut, values, members)
    if nodes > rules.select and (nodes >= rules.recover or mass >= rules.recover_mass):
        cut = _nth_largest(rules.select, values, members, scratch)
        nodes, mass = _at_least(cut, values, members)
    if nodes >= rules.recover or mass >= rules.recover_mass:
        return cut
    if _at_least(float32(0), values, members)[0] <= rules.recover:
        return float32(0)
    return _nth_largest(rules.recover, values, members, scratch)


@summing_kernel
def _at_least(cut: float32, values: np.ndarray, members: np.ndarray) -> tuple[float, float]:
    """How many nodes get at least `cut`, and their mass."""
    nodes, mass = 0.0, 0.0
    for place in range(len(values)):
        kept = members[place] * float32(values[place] >= cut)
        nodes += kept
        mass += kept * values[place]
    return nodes, mass


@kernel
def _nth_largest(rank: int, values: np.ndarray, members: np.ndarray, scratch: Scratch) -> float32:
    """Radix selection: positive floats are ordered as their bits are, and those below 2 have 30 bits."""
    bits, places, tally, count = values.view(uint32), scratch.places, scratch.tally, uint64(len(values))
    last = (1 << DIGIT_BITS) - 1
    for place in range(len(values)):
        places[place] = place
    for shift in range(2 * DIGIT_BITS, -1, -DIGIT_BITS):
        tally[:] = 0
        for place in places[:count]:
            tally[bits[place] >> shift & last] += int32(members[place])
        digit = last
        while tally[digit] < rank:
            rank -= tally[digit]
            digit -= 1
        candidates, count = places[:count], uint64(0)
        for place in candidates:
            places[count] = place
            count += uint64(bits[place] >> shift & last == digit)
        if count == 1:
            break
    return values[places[0]] * TIE


@kernel
def _largest(values: np.ndarray) -> float32:
    bits, top = values.view(uint32), uint32(0)
    for place in range(len(bits)):
        top = max(top, bits[place])
    return uint32(top).view(float32)


@kernel
def _prune(count: int, cut: float32, scratch: Scratch) -> int:
    rows, values, members = scratch.rows, scratch.values, scratch.members
    for own in range(OTHERS):
        values[own] *= values[own] >= cut
    kept = uint64(OTHERS)
    for place in range(uint64(OTHERS), uint64(count)):
        value = values[place]
        rows[kept], values[kept], members[kept] = rows[place], value, members[place]
        kept += uint64(value >= cut)
    return int(int64(kept))


@summing_kernel
def _chaos(values: np.ndarray, members: np.ndarray, top: float32) -> float:
    """(largest - sum of squares) x entries, of the rescaled column: 0 where all its entries are equal."""
    nodes, mass, shortfall = 0.0, 0.0, 0.0
    for place in range(len(values)):
        nodes += members[place] * float32(values[place] > 0)
        mass += members[place] * values[place]
        shortfall += members[place] * values[place] * (top - values[place])
    return shortfall / (mass * mass) * nodes


@summing_kernel
def _inflate(values: np.ndarray, members: np.ndarray, top: float32, inflation: float32) -> float32:
    """Raise the values to a power and rescale them. Returns the new peak."""
    scale, mass = float32(1) / top, 0.0
    for place in range(len(values)):
        share = values[place] * scale
        values[place] = share * share if inflation == 2 else share**inflation
        mass += members[place] * values[place]
    peak = float32(1 / mass)
    for place in range(len(values)):
        values[place] *= peak
    return peak


@kernel
def _list_entries(count: int, least: float32, scratch: Scratch) -> int:
    """Turn the working column back into masses, and list those of at least `least`."""
    rows, values, members, listed = scratch.rows, scratch.values, scratch.members, scratch.listed
    listed[0].row, listed[0].mass = rows[SELF], values[SELF] + values[TWINS] * members[TWINS]
    kept = uint64(listed[0].mass >= least)
    for place in range(uint64(OTHERS), uint64(count)):
        mass = values[place] * members[place]
        listed[kept].row, listed[kept].mass = rows[place], mass
        kept += uint64(mass >= least)
    return int(int64(kept))


@kernel
def _sort_by_band(entries: np.ndarray, tally: np.ndarray, out: np.ndarray) -> None:
    """A counting sort, largest band first."""
    low, high = _band(entries[0].mass), _band(entries[0].mass)
    for entry in entries:
        low, high = min(low, _band(entry.mass)), max(high, _band(entry.mass))
    tally[low : high + 1] = 0
    for entry in entries:
        tally[_band(entry.mass)] += 1
    position = 0
    for band in range(high, low - 1, -1):
        tally[band], position = position, position + tally[band]
    for entry in entries:
        out[uint32(tally[_band(entry.mass)])] = entry
        tally[_band(entry.mass)] += 1


@kernel
def _band(value: float32) -> uint32:
    return uint32(float32(value).view(uint32) >> BAND_SHIFT)


@kernel
def _band_floor(value: float32) -> float32:
    return uint32(_band(value) << BAND_SHIFT).view(float32)
