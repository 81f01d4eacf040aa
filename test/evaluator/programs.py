"""Random host functions that are free of undefined behaviour, each with launches in it.

Every expression carries a bound on its magnitude, and is cut down before it could overflow. The
text uses two macros: LAUNCH(grid.y, block.x, bytes), and WATCH(x) around a signed number that is
about to be converted to a type that may be too small for it.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass

# What the functions' inputs are run with. Their guards and clamps admit nothing beyond.
INPUT_A = range(-8, 130)
INPUT_B = range(3)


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


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.readable: list[Expression] = []
        self.writable: list[Expression] = []
        self.helpers: list[tuple[Expression, Type]] = []
        self.in_loop = False

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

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
        if self.random.random() < 0.5:
            return Expression(f"({value.text} >> {by})", common(value), value.magnitude)
        value = self.within(value, 2**20)
        return Expression(f"({value.text} << {by})", common(value), value.magnitude << 7)

    def choice(self, left: Expression, right: Expression) -> Expression:
        to = common(left, right)
        if to.floating:
            left, right = self.within(left, to.holds), self.within(right, to.holds)
            to = common(left, right)
        a, b = (f"({to.name}){operand(each, to).text}" for each in (left, right))
        forms = [f"std::min({a}, {b})", f"std::max({a}, {b})", f"({self.test()} ? {a} : {b})"]
        magnitude = max(left.magnitude, right.magnitude) if to.signed else to.holds
        return Expression(self.random.choice(forms), to, magnitude)

    def detour(self, value: Expression) -> Expression:
        real = self.random.choice(REALS)
        x = f"{real.name}({self.within(value, 2**16).text})"
        forms = [f"std::{name}({x} / 3)" for name in ("ceil", "floor", "round")]
        forms += [f"std::sqrt(std::abs({x}))", f"std::log2(std::abs({x}) + 1)"]
        forms.append(f"{real.name}(std::pow(2, std::ceil(std::log2(std::abs({x}) + 1))))")
        return Expression(self.random.choice(forms), real, 2**18)

    def leaf(self) -> Expression:
        if self.readable and self.random.random() < 0.7:
            return self.random.choice(self.readable)
        number = self.random.choice(LITERALS)
        forms = [(f"{number}", INT)] * 6 + [(f"(-{number})", INT), (f"{number}u", UNSIGNED)]
        forms += [(f"{number}L", LONG), (f"{number}.5f", REALS[0])]
        return Expression(*self.random.choice(forms), number + 1)

    def expression(self, depth: int = 2) -> Expression:
        if depth == 0 or self.random.random() < 0.25:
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
        left, right = self.expression(self.random.randrange(2)), self.leaf()
        to = common(left, right)
        comparison = self.random.choice(["<", "<=", ">", ">=", "==", "!="])
        text = f"{operand(left, to).text} {comparison} {operand(right, to).text}"
        if self.random.random() < 0.2:
            return f"({text} {self.random.choice(['&&', '||'])} !({self.test()}))"
        return text

    def value(self, to: Type) -> str:
        return self.fitted(self.expression(), to)

    def add(self, of: Type, *places: str) -> None:
        self.readable += [variable(place, of) for place in places]
        self.writable += [variable(place, of) for place in places]

    def declaration(self) -> str:
        name, of = self.fresh("v"), self.random.choice(TYPES)
        first, second = (f"({of.name}){self.value(of)}" for _ in range(2))
        form = self.random.randrange(6)
        if form == 0:
            self.add(of, f"{name}.x", f"{name}.y")
            return f"Two<{of.name}> {name}{{{first}, {second}}};"
        if form == 1:
            index = f"{self.whole(self.leaf()).text} & 1"
            self.add(of, f"{name}[0]", f"{name}[1]")
            self.readable.append(variable(f"{name}[{index}]", of))
            return f"{of.name} {name}[] = {{{first}, {second}}};"
        self.add(of, name)
        return f"{of.name} {name} = {first};"

    def two_places(self) -> tuple[Expression, Expression]:
        first = self.random.choice(self.writable)
        return first, self.random.choice([e for e in self.writable if e.type == first.type])

    def alias(self) -> str:
        name, (first, second) = self.fresh("r"), self.two_places()
        place = self.random.choice([first.text, f"({self.test()} ? {first.text} : {second.text})"])
        is_pointer = self.random.random() < 0.5
        self.add(first.type, f"(*{name})" if is_pointer else name)
        return f"auto *{name} = &{place};" if is_pointer else f"auto &{name} = {place};"

    def assignment(self) -> str:
        place, other = self.two_places()
        text, value = place.text, self.value(place.type)
        forms = [f"{text} = {value};"] * 3 + [f"std::swap({text}, {other.text});"]
        forms += [f"put<{place.type.name}>(&{text}, {value});", f"if ({text} > 99) {text} = 99;"]
        if place.type in (UNSIGNED, SIZE, *NARROW):
            operator = self.random.choice("+-*|&^")
            right = self.within(self.whole(self.expression(1)), 2**12)
            result = self.arithmetic(Expression(text, place.type, 2**15), operator, right)
            watched = operand(result, place.type).text
            forms += [f"(void){watched}; {text} {operator}= {right.text};"] * 3
        return self.random.choice(forms)

    def launch(self) -> str:
        def size(to: Type) -> str:
            value = self.expression(1)
            if self.random.random() < 0.6:
                value = self.within(value, 4096)
            return operand(self.whole(value), to).text

        return f"\nLAUNCH({size(UNSIGNED)}, {size(UNSIGNED)}, {size(SIZE)});\n"

    def block(self, depth: int, counter: str = "") -> str:
        outer = self.readable[:], self.writable[:], self.helpers[:], self.in_loop
        if counter:
            self.readable.append(Expression(counter, INT, 256))
            self.in_loop = True
        body = " ".join(self.statement(depth) for _ in range(self.random.randint(1, 3)))
        self.readable, self.writable, self.helpers, self.in_loop = outer
        return f"{{ {body} }}"

    def branch(self, depth: int) -> str:
        text = f"if ({self.test()}) {self.block(depth)}"
        return text + (f" else {self.block(depth)}" if self.random.random() < 0.5 else "")

    def switch(self, depth: int) -> str:
        labels = self.random.sample(["case 0", "case 1", "case 2", "default"], 3)
        ends = ["break;", "break;", ""]
        arms = (f"{each}: {self.block(depth)} {self.random.choice(ends)}" for each in labels)
        return f"switch ({self.whole(self.leaf()).text} & 3) {{ {' '.join(arms)} }}"

    def loop(self, depth: int) -> str:
        i, end = self.fresh("i"), self.whole(self.leaf()).text
        heads = [
            f"for (int {i} = 0; {i} < int({end} & 3); ++{i})",
            f"for (int {i} = 1; {i} < int({end} & 63); {i} *= 2)",
            f"for (int {i} = 12; {i} > 0; --{i})",
            f"for (int {i} : {{3, 32, 200}})",
        ]
        return f"{self.random.choice(heads)} {self.block(depth, i)}"

    def closure(self, depth: int) -> str:
        """A lambda that writes what it captures, and is called after that has changed."""
        name, in_loop, self.in_loop = self.fresh("g"), self.in_loop, False
        body = self.block(depth)
        self.in_loop = in_loop
        capture = self.random.choice(["[&]()", "[=]() mutable"])
        return f"auto {name} = {capture} {body}; {self.assignment()} {name}();"

    def helper(self) -> str:
        name, result, parameter = self.fresh("h"), *self.random.choices(TYPES, k=2)
        outer, self.readable = self.readable, [variable("p", parameter)]
        body = f"if ({self.test()}) return {self.value(result)}; return {self.value(result)};"
        self.readable = outer
        self.helpers.append((variable(name, result), parameter))
        return f"static {result.name} {name}({parameter.name} p) {{ {body} }}\n"

    def leave(self) -> str:
        jump = self.random.choice(["break", "continue"]) if self.in_loop else "return"
        return f"if ({self.test()}) {jump};"

    def statement(self, depth: int) -> str:
        if depth > 0 and self.random.random() < 0.4:
            nested = [self.branch, self.branch, self.switch, self.loop, self.closure]
            return self.random.choice(nested)(depth - 1)
        plain: list[Callable[[], str]] = [self.declaration, self.alias, self.leave, self.launch]
        return self.random.choice(plain + [self.assignment] * 5)()

    def function(self, name: str) -> str:
        """`void name(int a, int b)`, after its helper. A third of them ignore their inputs."""
        self.readable, self.writable, self.helpers = [], [], []
        helper = self.helper()
        least, most = self.random.choice([-8, 0, 1, 1]), self.random.choice([7, 64, 128])
        guard = f"if (a < {least} || a > {most}) return;"
        guard = self.random.choice([guard, guard, f"a = std::clamp(a, {least}, {most});"])
        lines = [guard, f"if (b < 0 || b > {INPUT_B[-1]}) return;"]
        if self.random.random() < 2 / 3:
            self.readable += [Expression("a", INT, most + 8), Expression("b", INT, INPUT_B[-1])]
        lines += [self.declaration(), self.declaration()]
        lines += [self.statement(2) for _ in range(self.random.randint(1, 4))]
        body = "\n".join([*lines, self.launch()])
        return f"{helper}void {name}(int a, int b) {{\n{body}}}\n"
