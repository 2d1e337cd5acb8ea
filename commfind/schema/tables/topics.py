"""A topic for every record."""

from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE

_TOPIC = ("topic", "int", "The topic's number. 1 is the largest, unless the run follows an older one.")
_AREA = ("area", "int", "The number of the area that holds the topic.")

_PACKED = "Each is packed as a record's 32-bit place in the order of ids, and a 32-bit float."
RELATED_ARTICLES = declare(
    "related_articles", "record", "article_id",
    ARTICLE,
    ("citations", "binary", f"The records that it cites. {_PACKED}"),
    ("references", "binary", "The records nearest to it by shared references, packed likewise."),
    ("text", "binary", "The records nearest to it by title and abstract, packed likewise."),
)  # fmt: skip
ARTICLE_TOPICS = declare(
    "article_topics", "record with a topic", "article_id",
    ARTICLE,
    _TOPIC,
    _AREA,
    ("basis", "string", "Its ties to the topic, strongest first: `citations`, `references`, `text`, joined by `+`."),
)  # fmt: skip
TOPICS = declare(
    "topics", "topic", "topic",
    _TOPIC,
    _AREA,
    ("size", "int", "Records in the topic."),
    ("subarea", "int", "The level between topics and areas; null unless there are a thousand topics or more."),
    ("x", "double", "The centre of the topic's disc on the map of the field, from left to right."),
    ("y", "double", "The same, from bottom to top."),
    ("radius", "double", "The radius of that disc, which holds all its records and overlaps no other."),
)  # fmt: skip
TOPIC_LINKS = declare(
    "topic_links", "topic and one of its 30 most related, each pair once, lower number first",
    "topic other",
    _TOPIC,
    ("other", "int", "The other topic."),
    ("weight", "double", "The relatedness between their records, summed. A record gives out 1 on average."),
)  # fmt: skip
ARTICLE_POSITIONS = declare(
    "article_positions", "record with a topic", "article_id",
    ARTICLE,
    ("x", "double", "Its place on the map of the field, from left to right. The map fits between -1 and 1."),
    ("y", "double", "The same, from bottom to top."),
)  # fmt: skip
