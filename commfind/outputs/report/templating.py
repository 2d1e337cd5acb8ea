"""The report's templates: its HTML shell and the text of its methods."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template, select_autoescape

from commfind.outputs import wording


@cache
def template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader("commfind.outputs.report"),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": wording.number,
        "percent": wording.percent,
        "counted": wording.counted,
        "method": wording.method,
    }
    return environment.get_template(name)
