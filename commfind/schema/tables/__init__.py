"""Every stored table, with its columns, key and meaning."""

# ruff: noqa: F403
from commfind.schema.table import TABLES as TABLES
from commfind.schema.tables.clusters import *
from commfind.schema.tables.graph import *
from commfind.schema.tables.groups import *
from commfind.schema.tables.influence import *
from commfind.schema.tables.organisations import *
from commfind.schema.tables.people import *
from commfind.schema.tables.text import *
from commfind.schema.tables.topics import *
