"""The compiled loops of Leiden's three steps.

A node of weight w gains `links - resolution x w x W` by joining a group of weight W to which its edges weigh `links`.
A kernel that runs on several threads writes only to its own range, and reads nothing that another range changes.
Indexes are unsigned to spare the test for a negative one.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint32, uint64

from commfind.algorithms.compiled import inlined, kernel, prefetch

LOOK_AHEAD = 4
NOISE_BITS = 10
GUMBEL_NOISE = -np.log(-np.log((np.arange(1 << NOISE_BITS) + 0.5) / (1 << NOISE_BITS)))
"""With this noise added to each gain g, the largest sum belongs to g with a chance in proportion to exp(g)."""


class Network(NamedTuple):
    """A graph without loops. A node's edges lie from its start to its stop, and there may be gaps between nodes."""

    starts: np.ndarray
    stops: np.ndarray
    neighbours: np.ndarray
    edge_weights: np.ndarray
    node_weights: np.ndarray


class Groups(NamedTuple):
    """Each node's group, and each group's weight and number of nodes. There is room for as many groups as nodes."""

    labels: np.ndarray
    weights: np.ndarray
    sizes: np.ndarray


class Members(NamedTuple):
    """The nodes, listed group by group."""

    starts: np.ndarray
    nodes: np.ndarray


class Tally(NamedTuple):
    """One thread's sums of edge weights by group, which are all zero between nodes, and the groups that it has met."""

    links: np.ndarray
    met: np.ndarray


@kernel
def screen_nodes(
    first: int, stop: int, tally: Tally, network: Network, clusters: Groups, resolution: float, due: np.ndarray
) -> None:
    """Of the nodes that are due for a visit, leave only those due that would gain by a move."""
    for node in range(uint64(first), uint64(stop)):
        soon = min(node + uint64(2 * LOOK_AHEAD), uint64(stop - 1))
        if due[soon]:
            for position in range(network.starts[soon], network.stops[soon]):
                prefetch(clusters.labels, network.neighbours[position])
        if due[node]:
            due[node] = _best_move(uint32(node), tally, network, clusters, resolution)[1] > 0


@kernel
def move_nodes(
    nodes: np.ndarray, tally: Tally, network: Network, clusters: Groups, resolution: float, due: np.ndarray
) -> float:
    """Move each node in turn to its best cluster, and mark the neighbours that it leaves as due. Returns the gain."""
    labels, weights, sizes = clusters
    gained, empty, last = 0.0, uint32(0), len(nodes) - 1
    for place, node in enumerate(nodes):
        _look_ahead(nodes, place, network, labels)
        next_up = nodes[min(place + LOOK_AHEAD // 2, last)]
        for position in range(network.starts[next_up], network.stops[next_up]):
            cluster = labels[network.neighbours[position]]
            prefetch(weights, cluster)
            prefetch(tally.links, cluster)
        prefetch(weights, labels[next_up])
        prefetch(sizes, labels[next_up])
        prefetch(tally.links, labels[next_up])
        best, gain = _best_move(node, tally, network, clusters, resolution)
        if gain <= 0:
            continue
        if best == len(labels):
            while sizes[empty]:
                empty = uint32((empty + 1) % len(sizes))
            best = empty
        home, labels[node] = labels[node], best
        sizes[home] -= 1
        sizes[best] += 1
        weights[home] = weights[home] - network.node_weights[node] if sizes[home] else 0
        weights[best] += network.node_weights[node]
        gained += gain
        for position in range(network.starts[node], network.stops[node]):
            neighbour = network.neighbours[position]
            due[neighbour] |= labels[neighbour] != best
    return gained


@inlined
def _look_ahead(nodes: np.ndarray, place: int, network: Network, labels: np.ndarray) -> None:
    """Start loading what the next nodes need, each thing in time to tell where the one after it lies."""
    last = len(nodes) - 1
    node = nodes[min(place + 3 * LOOK_AHEAD, last)]
    prefetch(network.starts, node)
    prefetch(network.stops, node)
    node = nodes[min(place + 2 * LOOK_AHEAD, last)]
    prefetch(network.neighbours, network.starts[node])
    prefetch(network.edge_weights, network.starts[node])
    prefetch(network.node_weights, node)
    prefetch(labels, node)
    node = nodes[min(place + LOOK_AHEAD, last)]
    for position in range(network.starts[node], network.stops[node]):
        prefetch(labels, network.neighbours[position])


@inlined
def _best_move(
    node: uint32, tally: Tally, network: Network, clusters: Groups, resolution: float
) -> tuple[uint32, float]:
    """The node's best cluster, and what it gains there over staying. The number of nodes stands for a new cluster."""
    home, price = clusters.labels[node], resolution * network.node_weights[node]
    count = _add_links(node, uint64(0), tally, network, clusters.labels)
    staying = tally.links[home] - price * (clusters.weights[home] - network.node_weights[node])
    best, best_gain = (uint32(len(clusters.labels)), 0.0) if clusters.sizes[home] > 1 else (home, staying)
    tally.links[home] = 0
    for place in range(count):
        cluster = tally.met[place]
        gain = tally.links[cluster] - price * clusters.weights[cluster]
        tally.links[cluster] = 0
        if gain > best_gain:
            best, best_gain = cluster, gain
    return best, (best_gain - staying if best != home else 0.0)


@inlined
def _add_links(node: uint32, count: uint64, tally: Tally, network: Network, labels: np.ndarray) -> uint64:
    """Add the node's edges to a tally that has met `count` groups, and return how many it has met then."""
    for position in range(network.starts[node], network.stops[node]):
        group = labels[network.neighbours[position]]
        # The branch on whether a group is new cannot be predicted, so each is written and only new ones are kept.
        tally.met[count] = group
        count += uint64(tally.links[group] == 0)
        tally.links[group] += network.edge_weights[position]
    return count


@kernel
def refine_clusters(
    first: int,
    stop: int,
    tally: Tally,
    network: Network,
    labels: np.ndarray,
    members: Members,
    parts: Groups,
    resolution: float,
    randomness: float,
    seed: uint64,
) -> None:
    """In random order, each node that is still alone joins a neighbouring part of its cluster, if one gains by it."""
    for cluster in range(first, stop):
        nodes, state = members.nodes[members.starts[cluster] : members.starts[cluster + 1]], seed + uint64(cluster)
        for place in range(len(nodes)):
            node, state = nodes[place], _scramble(state)
            parts.labels[node], parts.weights[node], parts.sizes[node] = node, network.node_weights[node], 1
            other = (state >> uint64(32)) * uint64(place + 1) >> uint64(32)
            nodes[place], nodes[other] = nodes[other], node
        for place, node in enumerate(nodes):
            _look_ahead(nodes, place, network, labels)
            if parts.sizes[node] > 1:
                continue
            count = uint64(0)
            for position in range(network.starts[node], network.stops[node]):
                neighbour = network.neighbours[position]
                if labels[neighbour] == cluster:
                    part = parts.labels[neighbour]
                    tally.met[count] = part
                    count += uint64(tally.links[part] == 0)
                    tally.links[part] += network.edge_weights[position]
            best, best_score, price = node, -np.inf, resolution * network.node_weights[node]
            for part in tally.met[:count]:
                state = _scramble(state)
                gain, tally.links[part] = tally.links[part] - price * parts.weights[part], 0
                score = gain + randomness * GUMBEL_NOISE[state >> uint64(64 - NOISE_BITS)]
                if gain > 0 and score > best_score:
                    best, best_score = part, score
            if best != node:
                parts.labels[node] = best
                parts.weights[best] += network.node_weights[node]
                parts.sizes[best] += 1


@inlined
def _scramble(state: uint64) -> uint64:
    """The next state of Knuth's linear congruential generator. Only its high bits are random enough to use."""
    return state * uint64(6364136223846793005) + uint64(1442695040888963407)


@kernel
def aggregate_groups(
    first: int,
    stop: int,
    tally: Tally,
    network: Network,
    labels: np.ndarray,
    members: Members,
    room: np.ndarray,
    result: Network,
) -> None:
    """Make each group a node of `result`. The edges of this range of groups are written from `room[first]` on."""
    position = uint64(room[first])
    for group in range(uint64(first), uint64(stop)):
        count, weight = uint64(0), 0.0
        for place in range(members.starts[group], members.starts[group + uint64(1)]):
            _look_ahead(members.nodes, place, network, labels)
            node = members.nodes[place]
            count = _add_links(node, count, tally, network, labels)
            weight += network.node_weights[node]
        result.starts[group], result.node_weights[group] = position, weight
        for place in range(count):
            other = tally.met[place]
            if other != group:
                result.neighbours[position], result.edge_weights[position] = other, tally.links[other]
                position += uint64(1)
            tally.links[other] = 0
        result.stops[group] = position


@kernel
def list_members(labels: np.ndarray, network: Network, members: Members, volumes: np.ndarray) -> None:
    """A counting sort of the nodes by group. `volumes[g]` becomes the number of edge ends in the groups before g."""
    starts = members.starts
    for node in range(uint64(len(labels))):
        starts[labels[node]] += 1
        volumes[labels[node] + 1] += network.stops[node] - network.starts[node]
    for group in range(1, len(starts)):
        starts[group] += starts[group - 1]
        volumes[group] += volumes[group - 1]
    for node in range(len(labels) - 1, -1, -1):
        starts[labels[node]] -= 1
        members.nodes[starts[labels[node]]] = node


@kernel
def renumber(labels: np.ndarray, order: np.ndarray, numbers: np.ndarray) -> None:
    """Number the groups from 0, as they come up among the nodes in `order`. `numbers` starts at zero."""
    count = 0
    for node in order:
        if not numbers[labels[node]]:
            count += 1
            numbers[labels[node]] = count
        labels[node] = numbers[labels[node]] - 1


@kernel
def total_weight(network: Network) -> float:
    """The weight of all edges, each of which is listed at both of its ends."""
    total = 0.0
    for node in range(len(network.starts)):
        for position in range(network.starts[node], network.stops[node]):
            total += network.edge_weights[position]
    return total / 2
