"""Finds the passwords in recorded steps and puts references to secrets in their place."""

import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any

from pydantic_core import to_json

from engine.model.fragility import in_last_frame
from engine.model.locators import Filter, Locator, Nth
from engine.model.steps import InFlow, Step, Target
from engine.model.values import Frozen, Template, Value, Variable
from engine.portable.api_exchange import CREDENTIAL_NAME
from engine.redact.redaction import MASK, AlsoUserName, UrlToken, is_distinctive, mask_secrets
from engine.redact.url_tokens import find_tokens

PASSWORD_WORDS = re.compile(
    r"pass(?:word|wd|phrase|code|wort)|(?<![a-z])(?:pass|pwd?|pin|secret|cvv|cvc)(?![a-z])|(?:api|access|secret).?(?:key|token)"
    r"|kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|пароль|パスワード|密码|密碼|비밀번호"
    r"|(?<![^\s\"'=])[*•●∙·⦁]{3,}(?![^\s\"'\]])",  # A placeholder that shows what a typed password looks like.
    re.IGNORECASE,
)
REPEAT_WORDS = re.compile(r"confirm|repeat|again|re-?(?:type|enter)|verif|wiederhol|bestätig", re.IGNORECASE)
USER_WORDS = re.compile(r"user|log.?in|account|mail|benutzer|usuario|utilisateur|identif", re.IGNORECASE)
LONGEST_LISTED_LINE = 1000
TYPING = ("fill", "press_sequentially", "set_value")
WITH_ADDRESS = ("goto", "to_have_url", "wait_for_url", "find_tab", "send_request")
LITERAL = r"""(["'`])(?:\\.|(?!\2).)+\2"""
TYPED_LITERAL = re.compile(rf"(\.(?:fill|type|press_?sequentially)\((?:[^()]*,)?\s*){LITERAL}(?=\s*[,)])", re.I)
NAMED_LITERAL = re.compile(
    rf"""((?:password|passwd|pwd|secret|token)\w{{0,40}}["']?\s{{0,4}}[:=]\s{{0,4}}){LITERAL}""", re.I
)
JSON_FIELD = re.compile(r'"([^"\\]{1,100})"\s*:\s*"([^"\\]+)"')
IN_A_REQUEST = r'(?<=\ABearer ){0}\Z|(?<=\AToken ){0}\Z|(?:(?<=word": ")|(?<=word":")){0}(?=")'
"""Where a password that is an ordinary word is plainly the password."""
RECORDED_KEY = re.compile(r'("key"\s{0,4}:\s{0,4}")(.)(?=")')
"""Chrome notes some of a password's keys as they come up."""


def passwords_in(steps: Iterable[Step]) -> list[str]:
    """Return what the steps type into fields whose locators say that they hold a password, and their links' tokens."""
    steps = list(steps)
    found: list[str] = []
    focused: Target | None = None
    for step in steps:
        focused = step.target or focused
        if step.action in (*TYPING, "keyboard_type") and names_a_password(focused):
            found += typed_text(step)
        elif step.action in ("keyboard_press", "press") and step.values[0] in ("Tab", "Enter"):
            focused = None
        elif step.action == "goto" and isinstance(step.values[0], str):
            login = re.match(r"https?://([^/:@]*):([^/]+)@", step.values[0])
            found += [AlsoUserName(login[2]) if login[1] == login[2] else login[2]] if login else []
        found += _sent_credentials(step)
        if step.action in WITH_ADDRESS:
            found += _credentials_in(step.values[-1])
    return noting_user_names(dict.fromkeys(found), steps)


def _sent_credentials(step: Step) -> list[str]:
    """Return the tokens and passwords that are written out in a part of a request."""
    if not step.action.startswith("request_") and step.action != "store":
        return []
    value = step.values[0 if step.action == "store" else -1]
    pieces = value.pieces if isinstance(value, Template) else (value,)
    defaults = [piece.default for piece in pieces if isinstance(piece, Variable) and piece.default]
    text = "".join(piece if isinstance(piece, str) else "\0" for piece in pieces)
    if step.action == "request_json":
        fields = (field.groups() for field in JSON_FIELD.finditer(text))
        return [each for name, each in fields if CREDENTIAL_NAME.search(name) and "\0" not in each]
    name = "password" if step.action == "request_login" else str(step.values[-1 if step.action == "store" else 0])
    is_part = len(step.values) == 2 and (step.action != "store" or name.startswith("request_header_"))
    if not is_part or not CREDENTIAL_NAME.search(name):
        return []
    token = re.sub(r"(?i)^(?:bearer|basic|token|jwt|apikey) +", "", text)
    return [*defaults, *([token] if token and "\0" not in token else [])]


def _credentials_in(address: Value) -> list[UrlToken]:
    pieces = address.pieces if isinstance(address, Template) else (address,)
    texts = [piece for piece in pieces if isinstance(piece, str)]
    tokens = (text[each.start : each.end] for text in texts for each in find_tokens(text) if each.is_credential)
    # A star or a brace makes it a pattern of addresses.
    return [UrlToken(token) for token in tokens if is_distinctive(token) and not re.search(r"[*{]", token)]


def noting_user_names(passwords: Iterable[str], steps: Iterable[Step]) -> list[str]:
    """Return the passwords, each as an `AlsoUserName` if the steps type it as a user's name too.

    That is in a field which says so, or in the one that is filled in just before a password's.
    """
    typing = [step for step in steps if step.action in TYPING]
    names: set[str] = set()
    for step, following in zip_longest(typing, typing[1:]):
        precedes_password = following and names_a_password(following.target)
        if (precedes_password or _is_named(step.target, USER_WORDS)) and not _may_take_a_password(step.target):
            names.update(typed_text(step))
    return [AlsoUserName(password) if password in names else password for password in passwords]


def typed_text(step: Step) -> list[str]:
    """Return the step's literal text, or the defaults that it gives to variables."""
    value = step.values[0]
    if isinstance(value, Template):
        return [piece.default for piece in value.pieces if isinstance(piece, Variable) and piece.default]
    return [value] if isinstance(value, str) and value else []


def names_a_password(target: Target | None) -> bool:
    return _is_named(target, PASSWORD_WORDS)


def _may_take_a_password(target: Target | None) -> bool:
    return not target or names_a_password(target) or _is_named(target, REPEAT_WORDS)


def _is_named(target: Target | None, words: re.Pattern[str]) -> bool:
    return bool(target and any(words.search(text) for text in (target.name, *map(_last_call, target.locators))))


def _last_call(locator: Locator) -> str:
    parts = [part for part in in_last_frame(locator) if not isinstance(part, Nth | Filter)]
    return str(parts[-1].call()) if parts else ""


def conceal(step: Step, secrets: Mapping[str, str]) -> Step:
    """Replace each password, a key of `secrets`, by a reference to the secret that holds it.

    One that is also the user's name is replaced only in a password's own field, or in a step that names no field.
    Anywhere else the reference would give it away, and a new password would change the name.
    """
    flow = step.flow and _conceal_in_flow(step.flow, secrets)
    if not _may_take_a_password(step.target):
        secrets = {password: name for password, name in secrets.items() if not isinstance(password, AlsoUserName)}
    # A password that is an ordinary word, such as "admin", may also be a link's name. That is no leak.
    distinctive = {password: name for password, name in secrets.items() if is_distinctive(password)}
    typed = step.action in (*TYPING, "keyboard_type", "to_have_value", "goto") or step.action.startswith("request_")
    values = tuple(_conceal(value, secrets if typed else distinctive) for value in step.values)
    if step.action.startswith("request_") and len(values) == 2:
        values = (_conceal(step.values[0], distinctive), values[1])
    written = to_json(step.target) if distinctive else b""
    held = {password: name for password, name in distinctive.items() if to_json(password)[1:-1] in written}
    target = _conceal_within(step.target, held)
    if held and target.locators:
        target = target.model_copy(update={"name": conceal_in_prose(target.name, held)})
    return step.model_copy(update={"values": values, "target": target, "flow": flow})


def _conceal_in_flow(flow: InFlow, secrets: Mapping[str, str]) -> InFlow:
    plain = {password: name for password, name in secrets.items() if not isinstance(password, AlsoUserName)}
    arguments = {
        name: _conceal(value, secrets if PASSWORD_WORDS.search(name) else plain)
        for name, value in flow.call.arguments.items()
    }
    values = tuple(_conceal(value, plain) for value in flow.values)
    locators = _conceal_within(flow.locators, {each: name for each, name in plain.items() if is_distinctive(each)})
    call = flow.call.model_copy(update={"arguments": arguments})
    return flow.model_copy(update={"call": call, "values": values, "locators": locators})


def conceal_in_prose(text: str, passwords: Iterable[str]) -> str:
    return mask_secrets(text, passwords, weak="ignore")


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
        else rf"\A{re.escape(password)}\Z|(?<=:){re.escape(password)}(?=@)|{IN_A_REQUEST.format(re.escape(password))}"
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
    source = mask_secrets(source, passwords, weak="ignore")
    for word in passwords:
        source = "".join(_mask_quoted(line, word) for line in source.splitlines(keepends=True))
    keys = set("".join(passwords).lower())
    source = RECORDED_KEY.sub(lambda found: found[1] + MASK if found[2].lower() in keys else found[0], source)
    lines = re.split(r"\r\n|\r|\n", source)
    return "\n".join(_mask_guesses(line[:LONGEST_LISTED_LINE]) for line in lines).replace("\0", "")


def _mask_quoted(line: str, password: str) -> str:
    """A mask on the line that types the user's name would say that the password is the same."""
    is_users_line = USER_WORDS.search(line) and not (PASSWORD_WORDS.search(line) or REPEAT_WORDS.search(line))
    quoted = re.compile(rf"""(?:(?<=["'`:])|(?<="text/)){re.escape(password)}(?=["'`@])""")
    if isinstance(password, AlsoUserName) and is_users_line and len(quoted.findall(line)) == 1 and "@" not in line:
        return line
    return quoted.sub(MASK, line)


def _mask_guesses(line: str) -> str:
    if PASSWORD_WORDS.search(line):
        line = TYPED_LITERAL.sub(rf"\1\2{MASK}\2", line)
    return NAMED_LITERAL.sub(rf"\1\2{MASK}\2", line)
