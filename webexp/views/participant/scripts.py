"""The participants' scripts, sent without the weight of their comments and indentation."""

import re
from functools import cache
from importlib.resources import files

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

# Our scripts keep comments on lines of their own, and no text over two lines. A general minifier would be
# one more package to compile on Windows.
_WEIGHT = re.compile(r"^\s*(//.*\n|/\*[\s\S]*?\*/\n)?", re.MULTILINE)

blueprint = Blueprint("scripts", __name__)


@blueprint.get("/static/<any(page, quiz, forms):name>.js")
def script(name: str) -> ResponseReturnValue:
    response = Response(_small(name), mimetype="text/javascript", headers={"Cache-Control": "no-cache"})
    response.add_etag()
    return response.make_conditional(request)


@cache
def _small(name: str) -> str:
    return _WEIGHT.sub("", files("webexp").joinpath("static", f"{name}.js").read_text("utf-8"))
