"""Expressions, such as `winter and stock.food < 2 * meal`.

Python's parser reads them, but nothing of Python runs them: each is checked against a short list
of forms, and turned into closures. With no loops and a bounded size, each takes bounded time.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial, reduce
from typing import Any, Literal, NamedTuple, TypeVar

from ploughshare.rules.faults import remedy

LONGEST = 300
DEEPEST = 20
LARGEST = 1_000_000
"""A number that is written, or that an expression gives, stays within this of 0."""

Value = int | str
Path = tuple[str, ...]
"""A name, by its parts: `stock.food` and `stock['food']` are both ("stock", "food")."""

_Scope = TypeVar("_Scope")

_Closure = Callable[[Any], Any]
_SUMS: Mapping[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: lambda a, b: a // b if b else 0,
    ast.Mod: lambda a, b: a % b if b else 0,
}
_ORDERINGS: Mapping[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_MATCHES: Mapping[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.In: lambda a, b: a in b,
    ast.NotIn: lambda a, b: a not in b,
}
_SIGNS: Mapping[type, Callable[[Any, Any], Any]] = {**_SUMS, **_ORDERINGS, **_MATCHES}
_FUNCTIONS: Mapping[str, Callable[[int, int], int]] = {"min": min, "max": max}
_TRUTHS = {"true": True, "false": False}
_HINTS = (
    (r"(?<![=!<>])=(?!=)", "compare with `==`"),
    (r"&&|\|\||!(?!=)|\b(AND|OR|NOT|And|Or|Not)\b", "write `and`, `or` and `not`"),
    (r"\b\d*d\d+", "dice stand alone, or go in a `roll`"),
    (r"\{\w.*\}", "a name needs no braces here"),
)


class Kind(NamedTuple):
    """What an expression gives. A truth value counts as 1 or 0 where a number is wanted."""

    sort: Literal["number", "truth", "word"]
    words: frozenset[str] | None = None
    """The words that it can be, where they are known."""
    closed: bool = True
    """False where they come from the rules' own keys, which another file may change."""


NUMBER, TRUTH = Kind("number"), Kind("truth")
Kinds = Callable[[Path], Kind]
"""What each name gives. Raises ValueError for one that is not known."""


@lru_cache(maxsize=4096)
def parsed(text: str) -> ast.expr:
    """Raises ValueError."""
    if len(text) > LONGEST:
        raise ValueError(f"has {len(text)} characters; an expression has at most {LONGEST}")
    try:
        # What else the tokeniser would let through, it would warn of or drop as a comment.
        if re.search(r"[\\#]|\b\d+[^\W\d]", re.sub(r"""'[^'\\]*'|"[^"\\]*\"""", "", text)):
            raise SyntaxError
        tree = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, MemoryError, RecursionError):
        hint = next((hint for pattern, hint in _HINTS if re.search(pattern, text)), "")
        advice = hint or "write one such as `winter and stock.food < 2 * meal`"
        raise ValueError(f"`{text[:60]}` is not an expression; {advice}") from None
    if _depth(tree) > DEEPEST:
        raise ValueError(f"is nested over {DEEPEST} deep; make it simpler")
    return tree


def _depth(tree: ast.AST) -> int:
    level, depth = [tree], 0
    while level:
        level = [c for n in level for c in ast.iter_child_nodes(n) if isinstance(c, ast.expr)]
        depth += 1
    return depth


def path_of(node: ast.expr) -> Path | None:
    """None unless it is a name."""
    match node:
        case ast.Name(name):
            return (name,)
        case ast.Attribute(owner, part) | ast.Subscript(owner, ast.Constant(str(part))):
            head = path_of(owner)
            return head and (*head, part)
    return None


def kind_of(text: str, kinds: Kinds) -> Kind:
    """Raises ValueError at its first fault."""
    return _kind(parsed(text), kinds)


def _tree(expression: str | ast.expr) -> ast.expr:
    return parsed(expression) if isinstance(expression, str) else expression


def names_in(expression: str | ast.expr) -> Iterator[Path]:
    """Every fact or other name that it reads."""
    waiting = [_tree(expression)]
    while waiting:
        node = waiting.pop()
        if (path := path_of(node)) is None:
            inner = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
            waiting += [each for each in inner if isinstance(each, ast.expr)]
        elif path[0] not in _TRUTHS:
            yield path


def _kind(node: ast.expr, kinds: Kinds) -> Kind:
    match node:
        case ast.Constant(bool()) | ast.Name("true" | "false"):
            return TRUTH
        case ast.Constant(int(number)) if number <= LARGEST:
            return NUMBER
        case ast.Constant(str(word)):
            return Kind("word", frozenset([word]))
        case ast.Name() | ast.Attribute() | ast.Subscript() if path := path_of(node):
            return kinds(path)
        case ast.UnaryOp(ast.Not(), inner):
            return _of_numbers(TRUTH, [inner], kinds)
        case ast.UnaryOp(ast.USub() | ast.UAdd(), inner):
            return _of_numbers(NUMBER, [inner], kinds)
        case ast.BoolOp(_, parts):
            return _of_numbers(TRUTH, parts, kinds)
        case ast.BinOp(left, sign, right) if type(sign) in _SUMS:
            return _of_numbers(NUMBER, [left, right], kinds)
        case ast.Call(ast.Name(name), [_, _, *_] as given, []) if name in _FUNCTIONS:
            return _of_numbers(NUMBER, given, kinds)
        case ast.Compare() | ast.IfExp():
            return _compared(node, kinds) if isinstance(node, ast.Compare) else _either(node, kinds)
    raise ValueError(f"`{ast.unparse(node)[:60]}` is not allowed; {_allowed(node)}")


def _allowed(node: ast.expr) -> str:
    match node:
        case ast.BinOp(_, ast.Div()):
            return "divide with `//`, which rounds down"
        case ast.Call():
            return "the only functions are `min` and `max`, of two numbers or more"
        case ast.Constant():
            return f"give a whole number up to {LARGEST}"
    return "use names, whole numbers, 'words', + - * // %, comparisons, `and`, `or`, `not` and `if`"


def _of_numbers(result: Kind, parts: list[ast.expr], kinds: Kinds) -> Kind:
    for part in parts:
        if _kind(part, kinds).sort == "word":
            raise ValueError(f"`{ast.unparse(part)[:60]}` is a word; compare it with `==` or `in`")
    return result


def _either(node: ast.IfExp, kinds: Kinds) -> Kind:
    _of_numbers(TRUTH, [node.test], kinds)
    one, other = _kind(node.body, kinds), _kind(node.orelse, kinds)
    if (one.sort == "word") != (other.sort == "word"):
        raise ValueError("gives a word one way and a number the other; give one kind")
    if one.words is not None and other.words is not None:
        return Kind("word", one.words | other.words, one.closed and other.closed)
    return Kind(one.sort) if one.sort == other.sort else NUMBER


def _compared(node: ast.Compare, kinds: Kinds) -> Kind:
    lefts = [node.left, *node.comparators]
    for left, sign, right in zip(lefts, node.ops, node.comparators, strict=False):
        if type(sign) in _ORDERINGS:
            _of_numbers(TRUTH, [left, right], kinds)
        elif isinstance(sign, ast.Eq | ast.NotEq):
            _matched(left, right, kinds)
        elif type(sign) in _MATCHES and isinstance(right, ast.Tuple | ast.List):
            for each in right.elts:
                _matched(left, each, kinds)
        else:
            raise ValueError(
                "compare with `==`, or with `in` and a list: job in ('field', 'miner')"
            )
    return TRUTH


def _matched(left: ast.expr, right: ast.expr, kinds: Kinds) -> None:
    """A word that could never match is a misspelling, and would otherwise be silently false."""
    for one, other in ((left, right), (right, left)):
        if isinstance(one, ast.Constant):
            continue
        kind = _kind(one, kinds)
        words = kind.words if kind.words and kind.closed else ()
        if isinstance(other, ast.Name) and other.id in words:
            raise ValueError(f"put the word in quotes: '{other.id}'")
        word = other.value if isinstance(other, ast.Constant) else None
        if words and isinstance(word, str) and word not in words:
            problem = f"`{ast.unparse(one)[:60]}` is never `{word[:60]}`"
            raise ValueError(f"{problem}; {remedy(word, sorted(words))}")
    if (_kind(left, kinds).sort == "word") != (_kind(right, kinds).sort == "word"):
        raise ValueError("compares a word with a number; compare like with like")


def compiled(
    expression: str | ast.expr, reader: Callable[[Path], Callable[[_Scope], Any]]
) -> Callable[[_Scope], Value]:
    """An expression that `kind_of` has passed, as a function of whatever its names read."""

    def closure(node: ast.expr) -> Callable[[_Scope], Any]:
        match node:
            case ast.Constant(value):
                return lambda _: value
            case ast.Name("true" | "false" as truth):
                return lambda _: _TRUTHS[truth]
            case ast.Tuple(items) | ast.List(items) if all(map(_is_constant, items)):
                values = ast.literal_eval(node)
                return lambda _: values
            case _ if path := path_of(node):
                return reader(path)
        inner = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        return _joined(node, [closure(each) for each in inner if isinstance(each, ast.expr)])

    return closure(_tree(expression))


def _is_constant(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant)


def _joined(node: ast.expr, parts: list[_Closure]) -> _Closure:
    """The closure of a node, from those of its parts."""
    match node:
        case ast.UnaryOp(ast.Not()):
            return lambda scope: not parts[0](scope)
        case ast.Compare(_, [sign], [ast.Constant(value)]) | ast.BinOp(
            _, sign, ast.Constant(value)
        ):
            apply, left = _SIGNS[type(sign)], parts[0]
            return lambda scope: apply(left(scope), value)
        case ast.UnaryOp(sign):
            factor = -1 if isinstance(sign, ast.USub) else 1
            return lambda scope: factor * parts[0](scope)
        case ast.BoolOp(sign):
            return _all(parts) if isinstance(sign, ast.And) else _any(parts)
        case ast.Compare(_, [sign]) | ast.BinOp(_, sign):
            return _applied(_SIGNS[type(sign)], *parts)
        case ast.Call(ast.Name(name)):
            return reduce(partial(_applied, _FUNCTIONS[name]), parts)
        case ast.IfExp():
            condition, then, otherwise = parts
            return lambda scope: then(scope) if condition(scope) else otherwise(scope)
        case ast.Compare(_, signs):
            return _all([*map(_applied, [_SIGNS[type(sign)] for sign in signs], parts, parts[1:])])
    return lambda scope: [part(scope) for part in parts]


def _applied(sign: Callable[[Any, Any], Any], left: _Closure, right: _Closure) -> _Closure:
    return lambda scope: sign(left(scope), right(scope))


def _all(parts: list[_Closure]) -> _Closure:
    def holds(scope: object) -> bool:
        for part in parts:  # noqa: SIM110 (a generator would double the time)
            if not part(scope):
                return False
        return True

    return holds


def _any(parts: list[_Closure]) -> _Closure:
    def holds(scope: object) -> bool:
        for part in parts:  # noqa: SIM110
            if part(scope):
                return True
        return False

    return holds
