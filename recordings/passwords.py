"""Finds the passwords in recorded steps and puts references to secrets in their place."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic_core import to_json

from engine.fragility import in_last_frame
from engine.locators import Filter, Locator, Nth
from engine.redaction import MASK, is_distinctive, redact
from engine.steps import Step, Target
from engine.values import Frozen, Template, Value, Variable

PASSWORD_WORDS = re.compile(
    r"pass(?:word|wd|phrase|code|wort)|(?<![a-z])(?:pass|pwd?|pin|secret|cvv|cvc)(?![a-z])|(?:api|access|secret).?(?:key|token)"
    r"|kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|пароль|パスワード|密码|密碼|비밀번호",
    re.IGNORECASE,
)
TYPING = ("fill", "press_sequentially", "set_value")
LITERAL = r"""(["'`])(?:\\.|(?!\2).)+\2"""
TYPED_LITERAL = re.compile(rf"(\.(?:fill|type|press_?sequentially)\((?:[^()]*,)?\s*){LITERAL}(?=\s*[,)])", re.I)
NAMED_LITERAL = re.compile(
    rf"""((?:password|passwd|pwd|secret|token)\w{{0,40}}["']?\s{{0,4}}[:=]\s{{0,4}}){LITERAL}""", re.I
)
RECORDED_KEY = re.compile(r'("key"\s{0,4}:\s{0,4}")(.)(?=")')
"""Chrome notes some of a password's keys as they come up."""


def passwords_in(steps: Iterable[Step]) -> list[str]:
    """Return what the steps type into fields whose locators say that they hold a password."""
    found: list[str] = []
    focused: Target | None = None
    for step in steps:
        focused = step.target or focused
        if step.action in (*TYPING, "keyboard_type") and names_a_password(focused):
            found += typed_text(step)
        elif step.action in ("keyboard_press", "press") and step.values[0] in ("Tab", "Enter"):
            focused = None
        elif step.action == "goto" and isinstance(step.values[0], str):
            found += re.findall(r"^https?://[^/:@]*:([^/]+)@", step.values[0])
    return list(dict.fromkeys(found))


def typed_text(step: Step) -> list[str]:
    """Return the step's literal text, or the defaults that it gives to variables."""
    value = step.values[0]
    if isinstance(value, Template):
        return [piece.default for piece in value.pieces if isinstance(piece, Variable) and piece.default]
    return [value] if isinstance(value, str) and value else []


def names_a_password(target: Target | None) -> bool:
    return bool(target and (PASSWORD_WORDS.search(target.name) or any(map(_asks_for_a_password, target.locators))))


def _asks_for_a_password(locator: Locator) -> bool:
    parts = [part for part in in_last_frame(locator) if not isinstance(part, Nth | Filter)]
    return bool(parts and PASSWORD_WORDS.search(str(parts[-1].call())))


def conceal(step: Step, secrets: Mapping[str, str]) -> Step:
    """Replace each password, a key of `secrets`, by a reference to the secret that holds it."""
    # A password that is an ordinary word, such as "admin", may also be a link's name. That is no leak.
    distinctive = {password: name for password, name in secrets.items() if is_distinctive(password)}
    typed = step.action in (*TYPING, "keyboard_type", "to_have_value", "goto")
    values = tuple(_conceal(value, secrets if typed else distinctive) for value in step.values)
    written = to_json(step.target) if distinctive else b""
    held = {password: name for password, name in distinctive.items() if to_json(password)[1:-1] in written}
    target = _conceal_within(step.target, held)
    if held and target.locators:
        target = target.model_copy(update={"name": conceal_in_prose(target.name, held)})
    return step.model_copy(update={"values": values, "target": target})


def conceal_in_prose(text: str, passwords: Iterable[str]) -> str:
    return redact(text, filter(is_distinctive, passwords))


def _conceal(value: Value, secrets: Mapping[str, str]) -> Value:
    if not isinstance(value, str | Template):
        return value
    pieces = value.pieces if isinstance(value, Template) else (value,)
    for password in sorted(secrets, key=len, reverse=True):
        pieces = tuple(new for piece in pieces for new in _split(piece, password, secrets[password]))
    return value if pieces in ((), (value,)) else Template(pieces=pieces)


def _split(piece: str | Variable, password: str, name: str) -> list[str | Variable]:
    if isinstance(piece, Variable):
        return [Variable(name=piece.name, fallback=name) if piece.default == password else piece]
    where = (
        re.escape(password)
        if is_distinctive(password)
        else rf"\A{re.escape(password)}\Z|(?<=:){re.escape(password)}(?=@)"
    )
    first, *rest = re.split(where, piece)
    return [part for part in (first, *(part for text in rest for part in (Variable(name=name), text))) if part]


def _conceal_within(item: Any, secrets: Mapping[str, str]) -> Any:
    if isinstance(item, tuple):
        return tuple(_conceal_within(each, secrets) for each in item)
    if not secrets or not isinstance(item, Frozen):
        return item
    worded = () if isinstance(item, Target) else ("name", "text", "selector", "has_text", "has_not_text")
    changes = {key: _conceal(v, secrets) if key in worded else _conceal_within(v, secrets) for key, v in item}
    return item.model_copy(update=changes)


def masked_listing(source: str, passwords: Iterable[str]) -> str:
    """Mask known passwords, and any that statements which were not converted seem to hold."""
    passwords = list(passwords)
    source = redact(source, filter(is_distinctive, passwords))
    for word in passwords:
        source = re.sub(rf"""(?:(?<=["'`:])|(?<="text/)){re.escape(word)}(?=["'`@])""", MASK, source)
    keys = set("".join(passwords).lower())
    source = RECORDED_KEY.sub(lambda found: found[1] + MASK if found[2].lower() in keys else found[0], source)
    lines = re.split(r"\r\n|\r|\n", source)
    return "\n".join(_mask_guesses(line[:1000]) for line in lines).replace("\0", "")


def _mask_guesses(line: str) -> str:
    if PASSWORD_WORDS.search(line):
        line = TYPED_LITERAL.sub(rf"\1\2{MASK}\2", line)
    return NAMED_LITERAL.sub(rf"\1\2{MASK}\2", line)
