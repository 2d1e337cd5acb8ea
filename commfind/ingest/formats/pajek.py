"""Pajek networks (.net), as VOSviewer, Gephi and NetworkX write them. Their links are a table of citations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.decoding import streams
from commfind.ingest.decoding.streams import Source

_START = re.compile(r"(?i)(?:[ \t]*(?:%.*)?\n)*[ \t]*\*(?:vertices|network)\b")
_VERTEX = re.compile(r'(\d+)(?:\s+(?:"(.*?)"(?=\s|$)|(\S+)).*)?')
_LINK_SECTIONS = ("edges", "arcs", "edgeslist", "arcslist", "matrix")
_OTHER_SECTIONS = ("partition", "vector", "permutation", "cluster", "hierarchy")
"""A project file has these after its network. They describe vertices, and have no links."""


@dataclass(frozen=True)
class Network:
    links: pa.Table
    """`citing`, `cited` and `weight`, as text."""
    remarks: list[str]
    has_weights: bool


def is_pajek(head: str) -> bool:
    return bool(_START.match(head))


def read_network(source: Source) -> Network:
    """The links between the vertices' labels, or between their numbers where the labels do not tell them apart."""
    count, labels, links = 0, dict[int, str](), list[tuple[int, int, str]]()
    matrix_cells, sections = 0, set[str]()
    for where, section, line in _lines(source):
        sections.add(section)
        cells = line.split()
        if line.startswith("*"):
            if section == "vertices":
                count = _number(cells[1] if len(cells) > 1 else line, where)
            matrix_cells = 0
        elif section == "vertices" and (vertex := _VERTEX.fullmatch(line)):
            labels[_number(vertex[1], where, count)] = vertex[2] or vertex[3] or vertex[1]
        elif section == "matrix" and count:
            for place, cell in enumerate(cells, matrix_cells):
                if cell.strip("0."):
                    links.append((_number(str(place // count + 1), where, count), place % count + 1, cell))
            matrix_cells += len(cells)
        elif section.endswith("list"):
            first, *others = (_number(cell, where, count) for cell in cells)
            links += [(first, other, "1") for other in others]
        elif section in _LINK_SECTIONS and len(cells) > 1:
            weight = cells[2] if len(cells) > 2 and not cells[2][0].isalpha() else "1"
            links.append((_number(cells[0], where, count), _number(cells[1], where, count), weight))
        else:
            raise CommfindError(f"{where}: {line[:60]!r} is neither a vertex nor a link of a Pajek network.")
    return _network(count, labels, links, is_undirected=bool(sections & {"edges", "edgeslist"}))


def _network(count: int, labels: dict[int, str], links: list[tuple[int, int, str]], is_undirected: bool) -> Network:
    names = {vertex: labels.get(vertex, str(vertex)) for link in links for vertex in link[:2]}
    remarks = []
    if len(set(names.values())) < len(names):
        names = {vertex: str(vertex) for vertex in names}
        remarks.append("Some vertices share a label, so their numbers are the ids.")
    if alone := count - len(names):
        remarks.append(f"Vertices without a link are left out: {alone:,}.")
    if is_undirected and links:
        remarks.append("An edge has no direction, so its first vertex counts as citing the second.")
    columns = {
        "citing": [names[link[0]] for link in links],
        "cited": [names[link[1]] for link in links],
        "weight": [link[2] for link in links],
    }
    table = pa.table({name: pa.array(cells, pa.string()) for name, cells in columns.items()})
    return Network(table, remarks, has_weights=len(set(columns["weight"])) > 1)


def _lines(source: Source) -> Iterator[tuple[str, str, str]]:
    """Each line of the network, with its place in the file and the section that it opens or lies in."""
    section, has_vertices = "network", False
    for number, text in enumerate(streams.lines(source), 1):
        line, where = text.strip(), f"{source.path}, line {number}"
        if line.startswith("*"):
            heading = line.split()[0][1:].lower()
            if heading == "vertices" and section in _OTHER_SECTIONS:
                continue
            if heading in ("network", "vertices") and has_vertices:
                raise CommfindError(f"{where}: a second Pajek network starts here. Save each in a file of its own.")
            if heading not in ("network", "vertices", *_LINK_SECTIONS, *_OTHER_SECTIONS):
                raise CommfindError(f"{where}: {line[:60]!r} is no section of a Pajek network.")
            section, has_vertices = heading, has_vertices or heading == "vertices"
        if line and not line.startswith("%") and section not in _OTHER_SECTIONS:
            yield where, section, line


def _number(text: str, where: str, most: int | None = None) -> int:
    if re.fullmatch(r"[0-9]{1,12}", text) and (most is None or 1 <= int(text) <= most):
        return int(text)
    expected = "the number of vertices" if most is None else f"a vertex from 1 to {most:,}"
    raise CommfindError(f"{where}: this Pajek network has {text[:40]!r} where {expected} belongs.")
