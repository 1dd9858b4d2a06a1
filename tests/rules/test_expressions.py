"""Expressions run no code, and each has a value."""

import pytest

from ploughshare.rules.content.expressions import NUMBER, compiled, kind_of
from tests.support.authoring import event, faults


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("__import__('os').getcwd()", "the only functions"),
        ("open('x', 'w')", "the only functions"),
        ("().__class__.__bases__", "not allowed"),
        ("rules.__class__", "there is no"),
        ("rules.calendar.moons", "there is no"),
        ("rules.name.upper", "there is no"),
        ("stock.food.real", "there is no"),
        ("stock[0]", "not allowed"),
        ("9**9**9", "not allowed"),
        ("1 << 99999", "not allowed"),
        ("9" * 200, "up to 1000000"),
        ("'a' * 999999", "is a word"),
        ("[n for n in (1, 2)]", "not allowed"),
        ("(lambda: 1)()", "the only functions"),
        ("(n := 1)", "not allowed"),
        ("f'{meal}'", "not allowed"),
        ("min(*[1, 2], 3)", "not allowed"),
        ("1 # and more", "not an expression"),
        ("-" * 299 + "1", "nested over 20 deep"),
        ("(" * 300, "not an expression"),
        ("1+" * 150 + "1", "at most 300"),
    ],
)
def test_what_is_not_on_the_list_is_refused(text, problem):
    (fault,) = faults(event(f'when = "{text}"'))
    assert fault.key == "events.e.when"
    assert problem in fault.problem


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * n", 23),
        ("n // 2", 3),
        ("-n // 2", -4),
        ("n // 0", 0),
        ("n % 0", 0),
        ("min(n, 3, 5) + max(n, 9)", 12),
        ("1 < n < 7", False),
        ("n in (6, 7) and not false", True),
        ("(n or 0) + (n > 1)", 2),
        ("1 if n != 7 else 2", 2),
    ],
)
def test_a_value(text, value):
    kind_of(text, lambda _: NUMBER)
    assert compiled(text, lambda _: lambda scope: scope)(7) == value
