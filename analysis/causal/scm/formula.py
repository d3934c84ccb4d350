"""Structural equations such as "B + 2 * D". They are parsed and walked here, never run as Python."""

import ast
from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np

from stimuli.errors import InputError

MAX_LENGTH = 500

_OPERATORS: dict[type, Callable[..., np.ndarray]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.USub: np.negative,
    ast.Not: np.logical_not,
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_FUNCTIONS = {"min": np.minimum, "max": np.maximum, "xor": np.logical_xor}
_SYNTAX = (
    "Use variables, numbers, 'text', + - * / // %, comparisons, and, or, not, if else, min, max and xor."
)


class Formula:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"The formula is over the limit of {MAX_LENGTH} characters. Split it in two.")
        try:
            self._tree = ast.parse(" ".join(text.splitlines()).strip(), mode="eval").body
        except (SyntaxError, ValueError, MemoryError):
            raise InputError(f"{text!r} is not a formula. {_SYNTAX}") from None
        nodes = list(ast.walk(self._tree))
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        names = [node for node in nodes if isinstance(node, ast.Name) and node not in called]
        self.names = tuple(dict.fromkeys(node.id for node in sorted(names, key=lambda n: n.col_offset)))

    def apply(self, columns: Mapping[str, np.ndarray]) -> np.ndarray:
        """The result for each row of the columns, which hold floats or text."""
        try:
            with np.errstate(all="ignore"):
                result = _evaluate(self._tree, columns)
        except TypeError:
            raise InputError("The formula mixes text with numbers. Compare text with == and !=.") from None
        except (OverflowError, RecursionError):
            raise InputError("The formula is nested too deeply or has too large a number.") from None
        if result.dtype.kind != "U" and not np.isfinite(result).all():
            raise InputError(
                "The formula divides by zero or overflows for some values. Guard it with if else."
            )
        return result


def _evaluate(node: ast.expr, columns: Mapping[str, np.ndarray]) -> np.ndarray:
    def operate(operator: Callable[..., np.ndarray], *operands: np.ndarray) -> np.ndarray:
        if operator not in (np.equal, np.not_equal) and any(part.dtype.kind == "U" for part in operands):
            raise TypeError
        result = np.asarray(operator(*operands), dtype=float)
        # Rounding lets 0.1 + 0.2 equal 0.3.
        return np.where(np.abs(result) < 1000, result.round(12), result)

    match node:
        case ast.Constant(value=str(text)):
            return np.array(text)
        case ast.Constant(value=int(number) | float(number)):
            return np.array(float(number))
        case ast.Name(id=name):
            return columns[name]
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return operate(_OPERATORS[type(op)], _evaluate(operand, columns))
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return operate(_OPERATORS[type(op)], _evaluate(left, columns), _evaluate(right, columns))
        case ast.Compare(left, [op], [right]) if type(op) in _OPERATORS:
            _check_spelling(left, right, columns)
            return operate(_OPERATORS[type(op)], _evaluate(left, columns), _evaluate(right, columns))
        case ast.BoolOp(op, parts):
            return reduce(
                lambda a, b: operate(_OPERATORS[type(op)], a, b), (_evaluate(p, columns) for p in parts)
            )
        case ast.Call(ast.Name(id=name), [_, _, *_] as parts, []) if name in _FUNCTIONS:
            return reduce(
                lambda a, b: operate(_FUNCTIONS[name], a, b), (_evaluate(p, columns) for p in parts)
            )
        case ast.IfExp(test, body, otherwise):
            condition, yes, no = (_evaluate(part, columns) for part in (test, body, otherwise))
            if yes.dtype.kind != no.dtype.kind:
                raise TypeError
            return np.where(operate(np.logical_not, condition), no, yes)
    raise InputError(f"A formula cannot contain {ast.unparse(node)!r}. {_SYNTAX}")


def _check_spelling(left: ast.expr, right: ast.expr, columns: Mapping[str, np.ndarray]) -> None:
    """A comparison with misspelt text would otherwise just be false."""
    match left, right:
        case (ast.Name(id=name), ast.Constant(value=str(text))) | (
            ast.Constant(value=str(text)),
            ast.Name(id=name),
        ) if text not in (values := np.unique(columns[name]).tolist()):
            raise InputError(f"{name} is never {text!r}. Its values are {values}.")
