"""Usage: describe.py LAUNCHLINT FOLDER

Writes the man page and the shell completions into a `share` folder, from what the command says
about itself.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

TEMPLATES = Path(__file__).parent
OPTION = re.compile(r"  (--?[\w-]+)(?:[= ]<(.*?)>)? +- (.*)")
CHOICE = re.compile(r"    =(\S+) +- +(.*)")
SUBCOMMAND = re.compile(r"^  (\w+) +- ", re.MULTILINE)


@dataclass
class Option:
    flag: str
    value: str | None
    help: str
    # Each value that --help lists, with its meaning.
    choices: dict[str, str] = field(default_factory=dict)
    # What a shell offers as the value.
    words: list[str] = field(default_factory=list)

    @property
    def spelling(self) -> str:
        return f"{self.flag}=" if self.value and self.flag.startswith("--") else self.flag


@dataclass
class Command:
    """The main command has no name."""

    name: str
    summary: str
    usage: str
    options: list[Option]


def ask(*arguments: str) -> str:
    return subprocess.check_output([sys.argv[1], *arguments], cwd="/", text=True)


def read_command(name: str, known_words: dict[str, list[str]]) -> Command:
    text = ask(*name.split(), "--help")
    options: list[Option] = []
    for line in text.partition("OPTIONS:")[2].splitlines():
        if match := OPTION.fullmatch(line):
            words = known_words.get(match[1], [])
            options.append(Option(match[1], match[2], match[3], words=list(words)))
        elif match := CHOICE.fullmatch(line):
            options[-1].choices[match[1]] = match[2]
            options[-1].words.append(match[1])
        elif line.startswith(" "):
            sys.exit(f"cannot read this line of --help: {line}")
    fields = dict(re.findall(r"^(OVERVIEW|USAGE): (.*)", text, re.MULTILINE))
    return Command(name, fields["OVERVIEW"], fields["USAGE"].strip(), options)


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")


def man_options(options: list[Option]) -> Iterator[str]:
    for option in options:
        gap = " " if option.value and option.spelling == option.flag else ""
        yield f".TP\n\\fB{roff(option.spelling)}\\fR{gap}\\fI{roff(option.value or '')}\\fR"
        yield roff(option.help)
        for choice, meaning in option.choices.items():
            yield f".br\n\\fB{roff(choice)}\\fR: {roff(meaning)}"


def man_subcommands(main: Command, subcommands: list[Command]) -> Iterator[str]:
    for command in subcommands:
        yield f".SS {command.name}\n{roff(command.summary)}."
        if shared := [o.flag for o in command.options if o in main.options]:
            yield f"Takes {roff(', '.join(shared))} as above."
        yield from man_options([o for o in command.options if o not in main.options])


def bash_cases(commands: list[Command]) -> Iterator[str]:
    for command in commands:
        spellings = " ".join(option.spelling for option in command.options)
        yield f"  {command.name}:-) words='{spellings}' ;;"
        for option in command.options:
            if option.words:
                yield f"  {command.name}:{option.flag}) words='{' '.join(option.words)}' ;;"


def zsh_specification(option: Option) -> str:
    paths = {"file": "_files", "folder": "_files -/"}
    action = f"({' '.join(option.words)})" if option.words else paths.get(option.value or "", " ")
    joiner = "+" if option.value and option.spelling == option.flag else ""
    meaning = re.sub(r"[][:]", r"\\\g<0>", option.help).replace("'", "'\\''")
    value = f":{option.value}:{action}" if option.value else ""
    return f"'*{option.spelling}{joiner}[{meaning}]{value}'"


def zsh_cases(commands: list[Command]) -> Iterator[str]:
    for command in reversed(commands):
        yield f"{command.name or '*'}) specifications=("
        yield from (f"  {zsh_specification(option)}" for option in command.options)
        yield ") ;;"


def fish_lines(commands: list[Command]) -> Iterator[str]:
    names = " ".join(command.name for command in commands).strip()
    for command in commands:
        seen = "__fish_seen_subcommand_from"
        condition = f"{seen} {command.name}" if command.name else f"not {seen} {names}"
        for option in command.options:
            name = option.flag.lstrip("-")
            kind = "-l" if option.flag.startswith("--") else "-s" if len(name) == 1 else "-o"
            value = f" -x -a '{' '.join(option.words)}'" if option.words else " -r"
            meaning = option.help.replace("'", "\\'")
            yield (
                f"complete -c launchlint -n '{condition}' {kind} {name}"
                f"{value if option.value else ''} -d '{meaning}'"
            )


def main() -> None:
    checks = [line.split() for line in ask("--list-checks").splitlines()]
    check_names = [name for name, *_ in checks]
    archs = [arch["name"] for arch in json.loads(ask("archs", "--format=json"))["architectures"]]
    known_words = {"--arch": [*archs, "all"], "--checks": check_names}
    names = SUBCOMMAND.findall(ask("--help").partition("USAGE:")[0])
    commands = [read_command(name, known_words) for name in ["", *names]]

    values = {
        "version": ask("--version").split()[1],
        "subcommands": " ".join(names),
        "checks": " ".join(check_names),
        "man_synopsis": "\n.br\n".join(roff(command.usage) for command in commands),
        "man_options": "\n".join(man_options(commands[0].options)),
        "man_subcommands": "\n".join(man_subcommands(commands[0], commands[1:])),
        "man_checks": "\n".join(
            f".TP\n\\fB{roff(name)}\\fR ({level}, {state} by default)\n{roff(' '.join(summary))}"
            for name, state, level, *summary in checks
        ),
        "bash_cases": "\n".join(bash_cases(commands)),
        "zsh_cases": "\n".join(zsh_cases(commands)),
        "fish_lines": "\n".join(fish_lines(commands)),
    }
    for template, installed in {
        "launchlint.1.in": "man/man1/launchlint.1",
        "completion.bash.in": "bash-completion/completions/launchlint",
        "completion.zsh.in": "zsh/vendor-completions/_launchlint",
        "completion.fish.in": "fish/vendor_completions.d/launchlint.fish",
    }.items():
        text = (TEMPLATES / template).read_text()
        path = Path(sys.argv[2], installed)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(re.sub(r"@(\w+)@", lambda match: values[match[1]], text))


if __name__ == "__main__":
    main()
