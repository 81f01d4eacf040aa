"""Random cases: an entry point named `run`, all that it needs, and the mock's call of it."""

from __future__ import annotations

import random

from expressions import INT, Expression
from launches import Launches, chevrons
from parameters import EXTRAS, Extra
from sources import Case, Platform, both
from statements import THROW, braced

MOST_B = 2
# The earlier calls that mock_runtime.cpp can make.
HISTORIES = range(5)


class Cases(Launches):
    def __init__(self, chance: random.Random, platform: Platform) -> None:
        super().__init__(chance, platform)
        self.inputs = {name: range(1) for name in ("a", "b", "extra", "setter", "history")}
        self.extra: Extra | None = None
        # Pairs of a declaration and the mock's argument.
        self.parameters: list[tuple[str, str]] = []

    def admit(self, name: str, may_return: bool = True) -> str:
        """Keeps an input to a range that can be run in full. The mock never steers this test."""
        least, most = 0, MOST_B
        if name == "a":
            least, most = self.pick(-8, 0, 1, 1), self.pick(7, 7, 40, 64, 128)
        self.inputs[name] = range(least - 1, most + 2) if name == "a" else range(most + 1)
        self.readable.append(Expression(name, INT, most + 8))
        if self.sometimes(0.25):
            self.is_open = True
            return f"{name} = std::clamp({name}, {least}, {most});"
        test = f"if ({name} < {least} || {name} > {most})"
        if may_return and self.sometimes(0.7):
            return f"{test} return;"
        return self.pick(f"{test} {THROW}", both(f"{test} std::abort();", f"{test} mock::stop();"))

    def take_numbers(self) -> list[str]:
        names = self.pick("", "", "a", "a", "ab", "ab")
        self.parameters += [(f"int {name}", f"in.{name}") for name in names]
        return [self.admit(name) for name in names]

    def take_extra(self) -> list[str]:
        """As a parameter, or as a constant that is declared in its place."""
        if self.is_plain or self.sometimes(0.45):
            return []
        extra = self.pick(*EXTRAS)
        self.questions += extra.questions
        if self.sometimes(0.25):
            return [f"{extra.type}{extra.name} = {self.pick(*extra.values)};"]
        self.extra, self.is_open = extra, True
        self.inputs["extra"] = range(len(extra.values))
        self.parameters.append((extra.type + extra.name, extra.argument))
        return []

    def body(self, *first: str) -> str:
        lines = [*first, *self.take_extra()]
        if self.sometimes(0.12):
            lines.append(self.device_query())
        lines += [self.declaration(), self.declaration()]
        lines += [self.statement(2) for _ in range(self.random.randint(0, 3))]
        return braced(*lines, self.launch())

    def signature(self) -> str:
        return f"({', '.join(declared for declared, _ in self.parameters)})"

    def call(self) -> str:
        return f"run({', '.join(argument for _, argument in self.parameters)});"

    def function(self) -> tuple[str, str]:
        body = self.body(*self.take_numbers())
        return f"void run{self.signature()} {body}", self.call()

    def callers(self) -> tuple[str, str]:
        """A template or a plain function that is called twice, with inputs or with constants."""
        is_template = self.sometimes(0.6)
        if is_template:
            self.constants.append("N")
            self.readable.append(Expression("N", INT, 2048))
            self.readable.append(Expression("int(sizeof(T))", INT, 8))
        body = self.body(*self.take_numbers())
        constants = {"a": ["1", "5", "7", "40"], "b": ["0", "2"]}
        if self.extra:
            constants[self.extra.name] = self.extra.values
        calls = []
        for size in self.random.sample([64, 256, 1024, 2048], 2):
            given = [self.pick(name, self.pick(*constants[name])) for name in self.names_taken()]
            chosen = f"<{size}, {self.pick('float', 'double')}>" if is_template else ""
            calls.append(f"work{chosen}({', '.join(given)});")
        head = "template <int N, class T>\n" if is_template else ""
        work = f"{head}static void work{self.signature()} {body}"
        return f"{work}\nvoid run{self.signature()} {braced(*calls)}", self.call()

    def names_taken(self) -> list[str]:
        numbers = [argument[-1] for _, argument in self.parameters if argument in ("in.a", "in.b")]
        return numbers + ([self.extra.name] if self.extra else [])

    def setter(self, name: str, places: list[str], may_return: bool = True) -> str:
        """A body that derives the places from one input, so that a second call adds no state."""
        self.is_open = True
        with self.scope():
            lines = [self.admit(name, may_return)]
            values = [name, self.near(256), self.near(1024), self.value(INT)]
            lines += [f"{place} = {self.pick(*values)};" for place in places]
        return braced(*lines)

    def method(self) -> tuple[str, str]:
        fixed, also_fixed, settable = (self.fresh("m") for _ in range(3))
        constructor = self.setter("a", [fixed, also_fixed], may_return=False)
        setter = self.setter("b", [settable])
        self.inputs["setter"] = range(2)
        self.readable += [
            Expression(each, INT, INT.holds) for each in (fixed, also_fixed, settable)
        ]
        body = self.body()
        members = braced(
            "public:",
            "explicit Plan(int a);",
            "void set(int b);",
            f"void run{self.signature()} const;",
            "private:",
            f"int {fixed}, {also_fixed}, {settable} = {self.pick(1, 64, 2048)};",
        )
        text = f"class Plan {members};\nPlan::Plan(int a) {constructor}\n"
        text += f"void Plan::set(int b) {setter}\nvoid Plan::run{self.signature()} const {body}"
        return text, f"Plan plan(in.a); if (in.callsSetter) plan.set(in.b); plan.{self.call()}"

    def with_globals(self) -> tuple[str, str]:
        start = {self.fresh("m"): self.pick(1, 64, 256) for _ in range(2)}
        setter = self.setter("a", list(start))
        self.inputs["setter"] = range(2)
        self.readable += [Expression(name, INT, INT.holds) for name in start]
        body = self.body()
        text = "".join(f"static int {name} = {value};\n" for name, value in start.items())
        text += f"void configure(int a) {setter}\nvoid run{self.signature()} {body}"
        reset = "".join(f"if (mock::isFresh(&{m})) {m} = {value}; " for m, value in start.items())
        return text, f"{reset}if (in.callsSetter) configure(in.a); {self.call()}"

    def behind_unrelated_test(self) -> tuple[str, str]:
        """A launch that always fails, behind a test that has nothing to do with its sizes."""
        self.is_open = True
        test = self.pick('enabled("feature")', 'setting("level") > 7')
        launch = chevrons(self.kernel(), *self.pick(("4", "2048"), ("0", "32")))
        body = self.pick(
            f"if TEST({test}) {braced(launch)}",
            f"if TEST(!({test})) return;\n{launch}",
            f"{self.stop_unless(test)}\n{launch}",
        )
        return f"void run() {braced(body)}", self.call()

    def case(self) -> Case:
        must_assume = not self.is_plain and self.sometimes(0.025)
        if must_assume:
            text, call = self.behind_unrelated_test()
        else:
            if self.sometimes(0.5):
                self.definitions.append(self.helper())
            shapes = [self.function] * 4 + [self.callers, self.method] * 2 + [self.with_globals]
            text, call = self.function() if self.is_plain else self.pick(*shapes)()
        if self.has_statics:
            self.inputs["history"] = HISTORIES
        drive = both("", f"void drive(const mock::Inputs &in) {{ {call} }}")
        lines = "\n".join([*self.definitions, text, drive]).splitlines()
        return Case(lines, self.inputs, self.extra, self.is_open, self.is_plain, must_assume)


def generate(seed: int, platform: Platform, count: int) -> list[Case]:
    chance = random.Random(seed)
    return [Cases(chance, platform).case() for _ in range(count)]
