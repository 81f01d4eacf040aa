"""The parameters that are not plain numbers. An entry point has at most one."""

from __future__ import annotations

from typing import NamedTuple


class Extra(NamedTuple):
    name: str
    type: str
    # The mock's expression for the value numbered `in.extra`.
    argument: str
    # Those values as source. The mock's tables have the same order.
    values: list[str]
    # Each way to answer these is taken by one of the values.
    questions: list[str]

    def numbers_of(self, spelled: str) -> list[int]:
        """The values that a witness may stand for."""
        if spelled.startswith('"') and spelled not in self.values:
            spelled = '"other"'
        everything = list(range(len(self.values)))
        return [self.values.index(spelled)] if spelled in self.values else everything


TEXTS = ['"max"', '"sum"', '""', '"other"']
EXTRAS = [
    Extra("flag", "bool ", "in.extra", ["false", "true"], ["flag", "!flag"]),
    Extra(
        "kind",
        "Kind ",
        "Kind(in.extra)",
        ["Kind::Small", "Kind::Big", "Kind::Huge"],
        [
            "kind == Kind::Big",
            "kind != Kind::Big",
            "kind >= Kind::Big",
            "kind == Kind::Small",
            "(kind != Kind::Small && kind != Kind::Big && kind != Kind::Huge)",
        ],
    ),
    Extra(
        "mode",
        "const std::string &",
        "mock::texts[in.extra]",
        TEXTS,
        ['mode == "max"', 'mode != "max"', '"sum" == mode', "mode.empty()", "!mode.empty()"],
    ),
    Extra(
        "mode",
        "const char *",
        "mock::texts[in.extra].c_str()",
        TEXTS,
        ['!strcmp(mode, "max")', 'strcmp(mode, "max") != 0', 'std::strcmp(mode, "sum") == 0'],
    ),
    Extra(
        "ratio",
        "float ",
        "mock::ratios[in.extra]",
        ["0.5f", "1.0f", "2.0f"],
        ["ratio > 1.0f", "ratio <= 1.0f", "ratio < 1.0f", "ratio * 2 >= 2"],
    ),
    Extra(
        "hint",
        "const std::optional<int> &",
        "mock::optionals[in.extra]",
        ["std::nullopt", "0", "1"],
        ["hint.has_value()", "!hint", "hint != std::nullopt", "hint.value_or(0) > 0"],
    ),
    Extra(
        "weights",
        "const std::vector<float> &",
        "mock::vectors[in.extra]",
        ["{}", "{1.0f}", "{1.0f, 2.0f}"],
        ["weights.empty()", "!weights.empty()", "weights.size() > 0", "weights.size() > 1"],
    ),
    Extra(
        "bias",
        "const float *",
        "in.extra ? mock::ratios : nullptr",
        ["nullptr", "new float(1)"],
        ["bias", "!bias", "bias != nullptr", "bias == nullptr"],
    ),
    Extra(
        "scale",
        "const std::variant<int, float> &",
        "mock::variants[in.extra]",
        ["1", "1.0f"],
        ["std::holds_alternative<int>(scale)", "std::get_if<float>(&scale)", "scale.index() == 0"],
    ),
]
