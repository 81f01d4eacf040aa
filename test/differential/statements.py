"""Random statements that move values around and steer control, a test to a line."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import indent

from expressions import (
    INT,
    NARROW,
    SIZE,
    TYPES,
    UNSIGNED,
    Expression,
    Expressions,
    Type,
    operand,
    variable,
)
from sources import both

THROW = 'throw std::runtime_error("no");'


def braced(*statements: str) -> str:
    return "{\n" + indent("\n".join(statements), "  ") + "\n}"


class Statements(Expressions):
    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.writable: list[Expression] = []
        self.in_loop = False
        self.has_statics = False

    def launch(self) -> str:
        raise NotImplementedError

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = self.readable[:], self.writable[:], self.questions[:], self.in_loop
        yield
        self.readable, self.writable, self.questions, self.in_loop = outer

    def add(self, of: Type, *places: str) -> None:
        self.readable += [variable(place, of) for place in places]
        self.writable += [variable(place, of) for place in places]

    def static(self, of: str, name: str, value: str) -> str:
        """One process makes all the mock's runs, so there each run initialises it again."""
        self.has_statics = True
        again = f"static {of} {name}; if (mock::isFresh(&{name})) {name} = {value};"
        return both(f"static {of} {name} = {value};", again)

    def declaration(self) -> str:
        name, of = self.fresh("v"), self.pick(*TYPES)
        first = f"({of.name}){self.value(of)}"
        form = self.random.randrange(24)
        if form < 4:
            second = f"({of.name}){self.value(of)}"
            self.add(of, f"{name}.x", f"{name}.y")
            return f"Two<{of.name}> {name}{{{first}, {second}}};"
        if form < 8:
            second, index = f"({of.name}){self.value(of)}", f"{self.whole(self.leaf()).text} & 1"
            self.add(of, f"{name}[0]", f"{name}[1]")
            self.readable.append(variable(f"{name}[{index}]", of))
            return f"{of.name} {name}[] = {{{first}, {second}}};"
        self.add(of, name)
        if form == 8 and not self.is_plain:
            return self.static(of.name, name, first)
        return f"{of.name} {name} = {first};"

    def two_places(self) -> tuple[Expression, Expression]:
        first = self.pick(*self.writable)
        return first, self.pick(*(each for each in self.writable if each.type == first.type))

    def alias(self) -> str:
        name, (first, second) = self.fresh("r"), self.two_places()
        place = first.text
        if self.sometimes(0.5):
            place = f"({self.test()} ? {first.text} : {second.text})"
        is_pointer = self.sometimes(0.5)
        self.add(first.type, f"(*{name})" if is_pointer else name)
        return f"auto *{name} = &{place};" if is_pointer else f"auto &{name} = {place};"

    def assignment(self) -> str:
        place, other = self.two_places()
        text = place.text
        if place.type == INT and (key := self.unseen_key(0.3)):
            later = f"remember(&{text});\n{text} = {self.near(1024)};\nadjustRemembered({key});"
            return self.pick(f"adjust({key}, {text});", later)
        if place.type == INT and self.hides and self.sometimes(0.3):
            return f"hiddenPut(&{text}, {self.value(INT)});"
        if place.type in (UNSIGNED, SIZE, *NARROW) and self.sometimes(0.3):
            operator = self.pick(*"+-*|&^")
            right = self.within(self.whole(self.expression(1)), 2**12)
            result = self.arithmetic(Expression(text, place.type, 2**15), operator, right)
            change = f"{text} {operator}= {right.text};"
            return both(change, f"(void){operand(result, place.type).text}; {change}")
        if self.sometimes(0.3):
            return self.pick(
                f"std::swap({text}, {other.text});", f"if TEST({text} > 99) {text} = 99;"
            )
        value = self.value(place.type)
        return self.pick(*[f"{text} = {value};"] * 3, f"put<{place.type.name}>(&{text}, {value});")

    def block(self, depth: int) -> str:
        with self.scope():
            return braced(*(self.statement(depth) for _ in range(self.random.randint(1, 3))))

    def branch(self, depth: int) -> str:
        text = f"if {self.test()} {self.block(depth)}"
        return text + (f" else {self.block(depth)}" if self.sometimes(0.5) else "")

    def switch(self, depth: int) -> str:
        labels = self.random.sample(["case 0", "case 1", "case 2", "default"], 3)
        arms = [
            f"{each}: {self.block(depth)}{self.pick(' break;', ' break;', '')}" for each in labels
        ]
        return f"switch ONE_OF_4({self.whole(self.leaf()).text} & 3) {braced(*arms)}"

    def loop(self, depth: int) -> str:
        i, end = self.fresh("i"), self.whole(self.leaf()).text
        head = self.pick(
            f"for (int {i} = 0; {i} < ONE_OF_4(int({end} & 3)); ++{i})",
            f"for (int {i} = 1; {i} < ONE_OF_64(int({end} & 63)); {i} *= 2)",
            f"for (int {i} = 12; {i} > 0; --{i})",
            f"for (int {i} : {{3, 32, 200}})",
        )
        with self.scope():
            self.readable.append(Expression(i, INT, 256))
            self.in_loop = True
            return f"{head} {self.block(depth)}"

    def closure(self, depth: int) -> str:
        """A lambda that writes what it captures, and is called after that has changed."""
        name, capture = self.fresh("g"), self.pick("[&]()", "[=]() mutable")
        with self.scope():
            self.in_loop = False
            body = self.block(depth)
        return f"auto {name} = {capture} {body};\n{self.assignment()}\n{name}();"

    def attempt(self) -> str:
        """An exception that is caught between two assignments."""
        key = self.unseen_key(0.7)
        thrower = f"mayThrow({key});" if key else f"if {self.test()} {THROW}"
        body = braced(self.assignment(), thrower, self.assignment())
        return f"try {body} catch (const std::exception &) {braced(self.assignment())}"

    def helper(self) -> str:
        name, result, parameter = self.fresh("h"), *self.random.choices(TYPES, k=2)
        with self.scope():
            self.readable = [variable("p", parameter)]
            early = f"if {self.test()} return {self.value(result)};"
            body = braced(early, f"return {self.value(result)};")
        self.helpers.append((variable(name, result), parameter))
        return f"static {result.name} {name}({parameter.name} p) {body}"

    def stop_unless(self, condition: str) -> str:
        if self.sometimes(0.15):
            return f"if TEST(!({condition})) {THROW}"
        forms = [f"if (!({condition})) {stop};" for stop in ("std::abort()", "std::exit(1)")]
        linted = self.pick(*forms, f"assert(({condition}));")
        return both(linted, f"if TEST(!({condition})) mock::stop();")

    def leave(self) -> str:
        if self.sometimes(0.25):
            return self.stop_unless(self.condition())
        return f"if {self.test()} {self.pick('break', 'continue') if self.in_loop else 'return'};"

    def statement(self, depth: int) -> str:
        if depth > 0 and self.sometimes(0.4):
            return self.pick(*[self.branch] * 2, self.switch, self.loop, self.closure)(depth - 1)
        if not self.is_plain and self.sometimes(0.03):
            return self.attempt()
        plain = [self.declaration, self.alias, self.leave, *[self.assignment, self.launch] * 4]
        return self.pick(*plain)()
