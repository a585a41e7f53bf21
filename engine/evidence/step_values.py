"""Adds to each step's outcome the variables that it read and set, with secrets masked."""

from engine.actions import ACTIONS
from engine.browser.session import Session
from engine.model.journal import storable
from engine.model.plans import Outcome, PlannedStep, StepValue
from engine.model.steps import Step
from engine.model.unique_values import SHORTEST_UNIQUE, names_in
from engine.model.values import variables_in
from engine.portable.generated import LONGEST_GENERATED
from engine.redact.redaction import MASK, SECRET_NAME, mask_secrets
from engine.redact.shapes import private_spans
from engine.redact.url_hashes import hash_urls
from engine.run.events import StepListener

LONGEST_SHOWN = 300


class StepValues(StepListener):
    """What is made from a private value is private too."""

    def __init__(self, session: Session) -> None:
        self.session, self.variables = session, session.variables
        self._before: dict[str, str] = {}
        self._generated: set[str] = set()
        self._private: set[str] = set()

    async def before_step(self, planned: PlannedStep) -> None:
        self._before = dict(self.variables)

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        step, action = planned.step, ACTIONS[planned.step.action]
        read = [self._shown(name, self._before[name]) for name in _names_read(planned) if name in self._before]
        made = [name for name, value in self.variables.items() if self._before.get(name) != value]
        if action.remembers and not outcome.failure and str(step.values[-1]) in self.variables:
            made = list(dict.fromkeys([*made, str(step.values[-1])]))
        is_private = any(each.value == MASK for each in read) or await self._reads_private_element(step, made)
        for name in made:
            self._note(name, step, is_private=is_private or self._is_typed_as_password(name))
        outcome.variables = (*read, *(self._shown(name, self.variables[name], is_set=True) for name in made))

    def _note(self, name: str, step: Step, *, is_private: bool) -> None:
        value, generates = self.variables[name], ACTIONS[step.action].generates
        if generates:
            self.session.effects.values.note_generated(value)
        if step.action == "unique" and step.values[0] == "password":
            self.session.secrets.add(value)
        if self._is_unique(step, value) and not is_private:
            self.session.unique_values[name] = value
        else:
            self.session.unique_values.pop(name, None)
        self._generated = self._generated | {name} if generates else self._generated - {name}
        self._private = self._private | {name} if is_private else self._private - {name}

    def _is_unique(self, step: Step, value: str) -> bool:
        """Whether it was generated, or put together from what was. Faker's lower-case words are on any page."""
        if step.action == "fake":
            is_made = bool(step.options.get("unique")) or not value.islower()
        elif step.action in ("store", "slice"):
            is_made = bool(names_in(step.values) & self.session.unique_values.keys())
        else:
            is_made = step.action == "unique"
        return is_made and len(value) >= SHORTEST_UNIQUE

    def _shown(self, name: str, value: str, *, is_set: bool = False) -> StepValue:
        is_generated = name in self._generated
        looks_secret = not is_generated and (SECRET_NAME.search(name) or any(private_spans(value, emails=False)))
        if looks_secret or name in self._private or value in self.session.secrets:
            text = MASK
        elif is_generated:
            text = storable(self.session.scrub(value), LONGEST_GENERATED)
        else:
            text = storable(hash_urls(mask_secrets(value, self.session.secrets, remnants=True)), LONGEST_SHOWN)
        return StepValue(name=storable(name, LONGEST_SHOWN), value=text, is_set=is_set)

    def _is_typed_as_password(self, name: str) -> bool:
        """Look ahead, since a value becomes a secret only once it is typed, and by then it would have been shown."""
        return any(
            _is_password_entry(planned) and name in names_in(planned.step.values) for planned in self.session.plan.steps
        )

    async def _reads_private_element(self, step: Step, made: list[str]) -> bool:
        """Whether it took a private field's value, or anything from a page on which the settings hide some elements."""
        if not made or not step.target or step.action == "count":
            return False
        if self.session.plan.capture.selector:
            return True
        page = self.session.open_page(step.tab) if step.action == "input_value" else None
        return page is not None and self.variables[made[-1]] in await self.session.cover.read_fields(page)


def _names_read(planned: PlannedStep) -> list[str]:
    locators = (*planned.readings, *(known.route.locator for known in planned.known))
    named = ((each.name, each.fallback) for each in variables_in((planned.step.values, locators)))
    return list(dict.fromkeys(name for names in named for name in names if name))


def _is_password_entry(planned: PlannedStep) -> bool:
    if planned.fingerprint and planned.fingerprint.snapshot.type == "password":
        return True
    target = planned.step.target
    return target is not None and bool(SECRET_NAME.search(target.name)) and "keyword" not in target.name.lower()
