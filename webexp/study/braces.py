"""The little language of a study's texts: values, conditions and arithmetic.

Texts also come from the browser, so nothing that loops, calls or reads a file is allowed.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from jinja2 import Template, TemplateSyntaxError, nodes
from jinja2.sandbox import SandboxedEnvironment
from markdown_it import MarkdownIt

MAX_LENGTH = 50_000
MAX_DEPTH = 20
MAX_TAGS = 1000

_ARITHMETIC = (nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod, nodes.Neg)
_PLAIN = (nodes.Template, nodes.Output, nodes.TemplateData, nodes.Const, nodes.Name, nodes.Filter)
_LOGIC = (nodes.If, nodes.CondExpr, nodes.And, nodes.Or, nodes.Not, nodes.Compare, nodes.Operand)
_NUMBER_FILTERS = ("round", "int")
_FILTERS = ("upper", "lower", "capitalize", *_NUMBER_FILTERS)
_TOO_DEEP = f"this nests too deeply; the limit is {MAX_DEPTH} levels"
_TOO_LONG = f"this is longer than the limit of {MAX_LENGTH:,} characters; shorten it"

_blocks = MarkdownIt("js-default").disable(["inline", "table"])
_jinja = SandboxedEnvironment(
    # A name such as "Lab *7*" stays text.
    finalize=lambda value: re.sub(r"([\\`*_\[\]<>~])", r"\\\1", str(value)),
)


class Mistake(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def fill(source: str, values: Mapping[str, object]) -> str:
    tree = _parse(source)
    for node in _walk(tree):
        if cause := _fault(node, values):
            raise Mistake(cause, node.lineno)
    text = ""
    try:
        for piece in _compiled(source).generate(values):
            text += piece
            if len(text) > MAX_LENGTH:
                raise Mistake(f"once it is filled in, {_TOO_LONG}")
        text.encode()  # an escape in quotes can name a character that does not exist
    except (ArithmeticError, NameError, TypeError, ValueError) as error:
        raise Mistake(f"something in braces cannot be worked out ({error}); write it in words") from error
    if fault := markdown_fault(text):
        raise Mistake(fault)
    return text.strip()


def markdown_fault(text: str) -> str | None:
    """The renderer is slow over many brackets, and drops what is nested very deeply."""
    if text.count("[") + text.count("|") > MAX_TAGS:
        return f"this has more than the limit of {MAX_TAGS:,} of the signs [ and |; use fewer"
    # Each level of a list is two levels to the parser.
    return _TOO_DEEP if any(token.level > 2 * MAX_DEPTH + 1 for token in _blocks.parse(text)) else None


@lru_cache(maxsize=16)
def _compiled(source: str) -> Template:
    """The instructions are filled in for each kind of block, and every Set up page loads the study."""
    return _jinja.from_string(source)


@lru_cache(maxsize=16)
def _parse(source: str) -> nodes.Template:
    if len(source) > MAX_LENGTH:
        raise Mistake(_TOO_LONG)
    if source.count("{{") + source.count("{%") > MAX_TAGS:
        raise Mistake(f"this has more than the limit of {MAX_TAGS:,} pairs of braces; use fewer")
    try:
        return _jinja.parse(source)
    except TemplateSyntaxError as error:
        raise Mistake(f"{str(error.message).rstrip('.')}. Check the braces there", error.lineno) from error
    except RecursionError:
        raise Mistake(_TOO_DEEP) from None
    except ValueError:
        raise Mistake("a number in braces is too long; write it without them") from None


def _walk(node: nodes.Node, depth: int = 0) -> Iterator[nodes.Node]:
    """Inner nodes come first, so that the limit holds before anything else looks down the tree."""
    if depth > MAX_DEPTH:
        raise Mistake(_TOO_DEEP, node.lineno)
    if not isinstance(node, _PLAIN + _LOGIC + _ARITHMETIC):
        cure = "use only {{ name }}, arithmetic, and {% if name %} ... {% endif %}"
        raise Mistake(f"a text cannot do this; {cure}", node.lineno)
    for child in node.iter_child_nodes():
        yield from _walk(child, depth + 1)
    yield node


def _fault(node: nodes.Node, values: Mapping[str, object]) -> str | None:
    if isinstance(node, nodes.Name) and node.name not in values:
        return f"there is no value called {node.name!r}. Use one of: {', '.join(sorted(values))}"
    if isinstance(node, nodes.Filter) and (node.name not in _FILTERS or len([*node.iter_child_nodes()]) > 1):
        return f"the only filters are {', '.join(_FILTERS)}, without brackets"
    if isinstance(node, nodes.Compare):
        kinds = {_is_number(side, values) for side in (node.expr, *(one.expr for one in node.ops))}
        if len(kinds) > 1:
            return "this compares text with a number. To ask whether an amount is paid, write {% if bonus %}"
    elif _calculates(node) and not all(_is_number(part, values) for part in node.iter_child_nodes()):
        numbers = ", ".join(name for name, value in values.items() if type(value) is int)
        return f"only {numbers} can be calculated with. Amounts are text, and max_bonus holds the total bonus"
    return None


def _calculates(node: nodes.Node) -> bool:
    return isinstance(node, _ARITHMETIC) or (isinstance(node, nodes.Filter) and node.name in _NUMBER_FILTERS)


def _is_number(node: nodes.Node, values: Mapping[str, object]) -> bool:
    value = values[node.name] if isinstance(node, nodes.Name) else getattr(node, "value", None)
    return _calculates(node) or type(value) in (int, float)
