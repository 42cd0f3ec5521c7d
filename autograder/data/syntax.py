"""R expressions: text to a tree, and back to text as R prints it. Nothing here runs anything."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from autograder.errors import AutograderError

MAX_LENGTH = 10_000
MAX_NESTING = 30
MAX_OPERATIONS = 250


@dataclass(frozen=True)
class Number:
    value: float

    @property
    def text(self) -> str:
        return number_text(self.value)


@dataclass(frozen=True)
class Text:
    value: str

    @property
    def text(self) -> str:
        return '"' + self.value.replace("\\", "\\\\").replace('"', '\\"') + '"'


@dataclass(frozen=True)
class Name:
    name: str

    @cached_property
    def text(self) -> str:
        return self.name if re.fullmatch(PLAIN_NAME, self.name) else f"`{self.name}`"


@dataclass(frozen=True)
class Call:
    """A function's call, an operation, or brackets (whose function is `(`)."""

    function: str
    arguments: tuple["Expression", ...]
    named: tuple[tuple[str, "Expression"], ...] = ()

    @cached_property
    def text(self) -> str:
        shown = [argument.text for argument in self.arguments]
        if self.function not in BINARY | UNARY:
            shown += [f"{name} = {value.text}" for name, value in self.named]
            return f"{self.function.strip('(')}({', '.join(shown)})"
        if len(shown) == 1:
            return self.function + shown[0]
        return (self.function if self.function in UNSPACED else f" {self.function} ").join(shown)


Expression = Number | Text | Name | Call

# How tightly each operator binds.
BINARY = {"~": 1, "|": 2, "&": 3, "+": 6, "-": 6, "*": 7, "/": 7, "%in%": 8, "%%": 8, ":": 9, "^": 11}
BINARY |= dict.fromkeys(["==", "!=", "<", "<=", ">", ">="], 5)
UNARY = {"~": 1, "!": 4, "+": 10, "-": 10}
UNSPACED = ("^", "/", ":", "%%")
SYNONYMS = {"**": "^", "&&": "&", "||": "|", "−": "-"}
PLAIN_NAME = r"(?:[^\W\d_]|\.(?!\d))[\w.]*"
TOKEN = re.compile(
    rf"""\s*(?:
      (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)L?
    | (?P<name>{PLAIN_NAME}) | `(?P<quoted>[^`]+)`
    | (?P<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”)
    | (?P<sign>%in%|%%|[=!<>]=|\*\*|&&|\|\||\S))""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: str
    text: str
    position: int


def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise AutograderError(f"An expression may be at most {MAX_LENGTH:,} characters long. Shorten it.")
    return _Parser(" ".join(text.strip().splitlines())).whole()


def walk(expression: Expression) -> Iterator[Expression]:
    yield expression
    if isinstance(expression, Call):
        for inner in (*expression.arguments, *(value for _, value in expression.named)):
            yield from walk(inner)


def names_in(expression: Expression) -> list[str]:
    return list(dict.fromkeys(node.name for node in walk(expression) if isinstance(node, Name)))


def number_text(value: float) -> str:
    """As R prints it: 15 significant digits, in whichever notation is shorter."""
    fixed = f"{value + 0.0:.15g}"
    digits, _, exponent = f"{value:.14e}".partition("e")
    scientific = f"{digits.rstrip('0').rstrip('.')}e{exponent}"
    return scientific if len(scientific) < len(fixed) else fixed


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [
            Token(kind, SYNONYMS.get(match[kind], match[kind]), match.start(kind))
            for match in TOKEN.finditer(text)
            if (kind := match.lastgroup)
        ] + [Token("end", "", len(text))]
        self.at = 0
        self.operations = 0

    def whole(self) -> Expression:
        expression = self.expression(0, 0)
        if self.tokens[self.at].kind != "end":
            raise self.unexpected(self.tokens[self.at])
        return expression

    def expression(self, binding: int, depth: int) -> Expression:
        left = self.operand(depth + 1)
        while BINARY.get(operator := self.sign(), 0) > binding:
            self.at += 1
            self.operations += 1
            right_to_left = operator == "^"
            left = Call(operator, (left, self.expression(BINARY[operator] - right_to_left, depth + 1)))
        return left

    def operand(self, depth: int) -> Expression:
        if depth > MAX_NESTING or self.operations > MAX_OPERATIONS:
            raise AutograderError(
                f"An expression may nest {MAX_NESTING} deep and hold {MAX_OPERATIONS} operations. Shorten it."
            )
        token = self.tokens[self.at]
        self.at += 1
        match token.kind:
            case "number":
                return Number(float(token.text))
            case "text":
                return Text(re.sub(r"\\(.)", r"\1", token.text[1:-1]))
            case "name" if self.take("("):
                return self.call(token.text, depth)
            case "name" | "quoted":
                return Name(token.text)
            case "sign" if token.text in UNARY:
                return Call(token.text, (self.expression(UNARY[token.text], depth),))
            case "sign" if token.text == "(":
                inner = self.expression(0, depth)
                self.expect(")")
                return Call("(", (inner,))
        raise self.unexpected(token)

    def call(self, function: str, depth: int) -> Call:
        arguments: list[Expression] = []
        named: list[tuple[str, Expression]] = []
        while not self.take(")"):
            if arguments or named:
                self.expect(",")
            value = self.expression(0, depth)
            if isinstance(value, Name) and self.take("="):
                named.append((value.name, self.expression(0, depth)))
            else:
                arguments.append(value)
        return Call(function, tuple(arguments), tuple(named))

    def sign(self) -> str:
        token = self.tokens[self.at]
        return token.text if token.kind == "sign" else ""

    def take(self, sign: str) -> bool:
        found = self.sign() == sign
        self.at += found
        return found

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise self.unexpected(self.tokens[self.at])

    def unexpected(self, token: Token) -> AutograderError:
        if token.kind == "end":
            return AutograderError(f"'{self.text[-80:]}' ends too early. Is a bracket or a term missing?")
        if token.text == "=":
            advice = "A comparison is written ==, and a model y ~ x."
        elif token.kind == "sign":
            advice = "Write it as you would in R."
        else:
            advice = "Is an operator missing? For a name with spaces, write backticks inside quotes: '`Lot Area` ~ x'."
        around = self.text[max(token.position - 40, 0) : token.position + 40]
        return AutograderError(f"Unexpected '{token.text}' in '{around}'. {advice}")
