"""Random C++ expressions that are free of undefined behaviour.

Every expression carries a bound on its magnitude, and is cut down before it could overflow.
WATCH(x) marks a signed number that is about to be converted to a type that may be too small for
it, and TEST(x) a condition that the mock can steer.
"""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from typing import TypeVar

T = TypeVar("T")

# Each call out of sight multiplies the worlds that a case is run in.
MOST_UNSEEN_CALLS = 2


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    signed: bool
    # The largest magnitude that a variable of the type is given.
    holds: int
    floating: bool = False


INT = Type("int", 32, True, 2**20)
LONG = Type("long", 64, True, 2**40)
UNSIGNED = Type("unsigned", 32, False, 2**32)
SIZE = Type("unsigned long", 64, False, 2**64)
SHORT = Type("short", 16, True, 2**15)
NARROW = [SHORT, Type("signed char", 8, True, 2**7)]
NARROW += [Type("unsigned char", 8, False, 2**8), Type("unsigned short", 16, False, 2**16)]
REALS = [Type("float", 32, True, 2**20, True), Type("double", 64, True, 2**20, True)]
TYPES = [INT, INT, INT, INT, UNSIGNED, UNSIGNED, LONG, SIZE, *NARROW, *REALS]
LITERALS = [0, 1, 1, 2, 3, 4, 5, 7, 8, 16, 31, 32, 64, 100, 128, 255, 256, 1000, 1024, 65535]


@dataclass(frozen=True)
class Expression:
    text: str
    type: Type
    magnitude: int


def variable(text: str, of: Type) -> Expression:
    return Expression(text, of, of.holds)


def common(*operands: Expression) -> Type:
    types = [INT, *(each.type for each in operands)]
    return max(types, key=lambda each: (each.floating, each.bits, not each.signed))


def operand(value: Expression, to: Type) -> Expression:
    """The value as it is written where C++ converts it."""
    if value.type.signed and not to.floating and (not to.signed or to.bits < value.type.bits):
        return Expression(f"WATCH({value.text})", value.type, to.holds)
    return value


class Expressions:
    """Writes for one case, and tracks what is in scope there."""

    def __init__(self, chance: random.Random) -> None:
        self.random = chance
        self.names = 0
        self.readable: list[Expression] = []
        self.helpers: list[tuple[Expression, Type]] = []
        # Conditions on what is in scope and is no number, such as text.
        self.questions: list[str] = []
        # A plain case has only what the evaluator is meant to follow, and so tests its precision.
        self.is_plain = self.sometimes(0.25)
        self.hides = not self.is_plain and self.sometimes(0.5)
        self.calls_unseen = not self.is_plain and self.sometimes(0.45)
        self.unseen_calls = 0
        # Whether some test may depend on more than the source and the guarded inputs.
        self.is_open = False

    def sometimes(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, *options: T) -> T:
        return self.random.choice(options)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def unseen_key(self, share: float) -> str | None:
        """The argument for one more call out of sight, that often and if the case may have it."""
        if not self.calls_unseen or self.unseen_calls == MOST_UNSEEN_CALLS:
            return None
        if not self.sometimes(share):
            return None
        self.unseen_calls += 1
        self.is_open = True
        return f'"{self.fresh("key")}"'

    def whole(self, value: Expression) -> Expression:
        if not value.type.floating:
            return value
        return Expression(f"long({value.text})", LONG, value.magnitude)

    def within(self, value: Expression, magnitude: int) -> Expression:
        if value.magnitude <= magnitude:
            return value
        value = self.whole(value)
        to, most = common(value), self.random.choice([n for n in (63, 1023, 2047) if n < magnitude])
        clamp = f"std::clamp<{to.name}>({value.text}, 1, {most})"
        text = self.random.choice([f"({value.text} % {most})", f"({value.text} & {most})", clamp])
        return Expression(text, to, most)

    def fitted(self, value: Expression, to: Type) -> str:
        """The value, made safe to store in a variable of that type."""
        if to.floating or to in (INT, LONG):
            value = self.within(value, to.holds)
        return operand(value if to.floating else self.whole(value), to).text

    def arithmetic(self, left: Expression, operator: str, right: Expression) -> Expression:
        if operator in "%&|^":
            left, right = self.whole(left), self.whole(right)
        if operator in "/%":
            right = self.whole(right)
            right = Expression(f"({right.text} | 1)", common(right), right.magnitude + 1)
        to = common(left, right)
        if to.signed:
            room = 2**30 if to.bits == 32 or to.floating else 2**60
            room = int(room**0.5) if operator == "*" else room // 4
            left, right = self.within(left, room), self.within(right, room)
            to = common(left, right)
        text = f"({operand(left, to).text} {operator} {operand(right, to).text})"
        if not to.signed:
            return variable(text, to)
        bounds = {"*": left.magnitude * right.magnitude, "/": left.magnitude, "%": right.magnitude}
        return Expression(text, to, bounds.get(operator, 2 * max(left.magnitude, right.magnitude)))

    def shift(self, value: Expression, count: Expression) -> Expression:
        value, by = self.whole(value), f"({self.whole(count).text} & 7)"
        if self.sometimes(0.5):
            return Expression(f"({value.text} >> {by})", common(value), value.magnitude)
        value = self.within(value, 2**20)
        return Expression(f"({value.text} << {by})", common(value), value.magnitude << 7)

    def choice(self, left: Expression, right: Expression) -> Expression:
        to = common(left, right)
        if to.floating:
            left, right = self.within(left, to.holds), self.within(right, to.holds)
            to = common(left, right)
        a, b = (f"({to.name}){operand(each, to).text}" for each in (left, right))
        text = f"std::{self.pick('min', 'max')}({a}, {b})"
        if self.sometimes(1 / 3):
            text = f"({self.test()} ? {a} : {b})"
        magnitude = max(left.magnitude, right.magnitude) if to.signed else to.holds
        return Expression(text, to, magnitude)

    def detour(self, value: Expression) -> Expression:
        real = self.random.choice(REALS)
        x = f"{real.name}({self.within(value, 2**16).text})"
        forms = [f"std::{name}({x} / 3)" for name in ("ceil", "floor", "round")]
        forms += [f"std::sqrt(std::abs({x}))", f"std::log2(std::abs({x}) + 1)"]
        forms.append(f"{real.name}(std::pow(2, std::ceil(std::log2(std::abs({x}) + 1))))")
        return Expression(self.random.choice(forms), real, 2**18)

    def leaf(self) -> Expression:
        if key := self.unseen_key(0.03):
            return Expression(f"setting({key})", INT, 2000)
        value = self.plain_leaf()
        if self.hides and self.sometimes(0.1) and value.type not in (SIZE, *REALS):
            return replace(value, text=f"(({value.type.name})hidden({value.text}))")
        return value

    def plain_leaf(self) -> Expression:
        if self.readable and self.sometimes(0.7):
            return self.random.choice(self.readable)
        number = self.random.choice(LITERALS)
        forms = [(f"{number}", INT)] * 6 + [(f"(-{number})", INT), (f"{number}u", UNSIGNED)]
        forms += [(f"{number}L", LONG), (f"{number}.5f", REALS[0])]
        return Expression(*self.random.choice(forms), number + 1)

    def expression(self, depth: int = 2) -> Expression:
        if depth == 0 or self.sometimes(0.25):
            return self.leaf()
        left, right = self.expression(depth - 1), self.expression(depth - 1)
        form = self.random.randrange(12)
        if form == 0:
            return self.shift(left, right)
        if form in (1, 2):
            return self.choice(left, right)
        if form == 3:
            return self.detour(left)
        if form == 4:
            to = self.random.choice(TYPES)
            return variable(f"static_cast<{to.name}>({self.fitted(left, to)})", to)
        if form == 5 and self.helpers:
            result, parameter = self.random.choice(self.helpers)
            return variable(f"{result.text}({self.fitted(left, parameter)})", result.type)
        return self.arithmetic(left, self.random.choice("+++--***//%&|^"), right)

    def test(self) -> str:
        return f"TEST({self.condition()})"

    def condition(self) -> str:
        if key := self.unseen_key(0.15):
            return f"{self.pick('', '!')}enabled({key})"
        if self.questions and self.sometimes(0.3):
            return self.pick(*self.questions)
        left, right = self.expression(self.random.randrange(2)), self.leaf()
        to = common(left, right)
        comparison = self.random.choice(["<", "<=", ">", ">=", "==", "!="])
        text = f"{operand(left, to).text} {comparison} {operand(right, to).text}"
        if self.sometimes(0.2):
            return f"({text} {self.random.choice(['&&', '||'])} !({self.condition()}))"
        return text

    def value(self, to: Type) -> str:
        return self.fitted(self.expression(), to)

    def near(self, limit: int) -> str:
        """An int that is about as likely to pass the limit as not."""
        marks = [limit // 4, limit // 2, limit, limit, limit + 1, limit * 2]
        first, second = self.random.sample(marks, 2)
        form = self.random.randrange(5)
        if form == 0:
            return f"int(hidden({first}))" if self.hides and self.sometimes(0.3) else str(first)
        if form == 1:
            return f"({self.test()} ? {first} : {second})"
        small = self.within(self.whole(self.leaf()), 256).text
        scaled = f"(int({small}) * {max(limit // self.pick(2, 4, 32, 64), 1)})"
        return f"std::min({scaled}, {first})" if form == 2 else scaled
