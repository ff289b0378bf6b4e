"""The little language that steers nextstar. Comments, the terminal and the web page share it."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from uuid import uuid4

from sqlite_utils import Database

from bot import clock
from bot.errors import UserError
from bot.names import parse_login, parse_repo
from storage import feedback
from storage.database import writing
from storage.feedback import COMMENT, OPPOSITE, TICK, Action, Remark, Statement

PREFIX = "/nextstar"
MOST_COMMANDS = 10  # in one comment
LONGEST_PAUSE = 366  # days
USAGE = {
    "more rust": "more of a language or topic",
    "mute topic:crypto": "never this topic; also `language:php`, `owner:acme` or `owner/name`",
    "like owner/name": "as the boxes do; also `know` and `dislike`",
    "undo topic:crypto": "take back whatever you said about something",
    "why owner/name": "why it was picked, or why not",
    "similar owner/name": "repositories like this one",
    "pause 4w": "no digests for some days (`10d`), weeks or months (`2m`); `resume` ends it",
    "help": "this list",
}
QUESTIONS = "why", "similar", "help"
_WORDS = re.compile(r"\.?\w[\w +#*.'-]{0,49}")
_SUBJECT = re.compile("^(topic|language): ?", re.IGNORECASE)
_DURATION = re.compile(r"(\d{1,4}) ?(d|w|m)(?:ays?|eeks?|onths?)?")
_FENCED = re.compile(r"^(```|~~~).*?(^\1|\Z)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Command:
    verb: str
    target: str = ""


def find_commands(comment: str) -> list[str]:
    """The rest of each line that starts with the prefix. Quotes and code blocks command nothing."""
    lines = (line.split(maxsplit=1) for line in _FENCED.sub("", comment).splitlines())
    found = ["".join(words[1:]).strip() for words in lines if words and words[0].lower() == PREFIX]
    return found[:MOST_COMMANDS]


def parse(text: str, today: date) -> Command:
    verb, _, rest = " ".join(text.split()).rstrip(".,!?").partition(" ")
    match verb := verb.lower():
        case "" | "help":
            return Command("help")
        case "like" | "know" | "dislike" | "why" | "similar":
            return Command(verb, parse_repo(rest))
        case "more":
            return Command(verb, _words(_SUBJECT.sub("", rest)))
        case "mute":
            return Command(verb, _mutable(rest))
        case "undo" | "unmute" if not rest:
            raise UserError("Say what to take back, such as topic:crypto or owner/name.")
        case "undo" | "unmute":
            return Command("undo", _mutable(rest) if re.search("[:/@]", rest) else _words(rest))
        case "pause":
            return Command(verb, str(today + _duration(rest or "4w")))
        case "resume":
            return Command("undo", Action.PAUSE)
    raise UserError(f"{verb[:40]!r} is not a command. Say help for a list.")


def obey(db: Database, login: str, source: str, command: Command, day: date) -> str:
    """Record a command that is not a question, and say what it does. Once for each `source`."""
    action, target = Action(command.verb), command.target
    with writing(db):
        is_news = feedback.record(db, login, source, Statement(action, target), day)
        about = [remark for remark in feedback.remarks(db, login) if _is_about(remark, target)]
        # Read back from GitHub, a comment and a tick have no order, so neither may undo the other.
        ticked = [r for r in about if r.source.startswith(TICK) and source.startswith(COMMENT)]
        if action is not Action.UNDO:
            ticked = [remark for remark in ticked if remark.action is OPPOSITE.get(action)]
            return _untick(target) if ticked else describe(action, target)
        for remark in about if is_news else ():
            if remark not in ticked:
                feedback.withdraw(db, remark)
    if ticked:
        return _untick(target)
    if target == Action.PAUSE:
        return "Digests are on."
    if is_news and not about:
        return f"You have said nothing about {target}."
    return f"Undone: what you said about {target}."


def obey_comment(
    db: Database, login: str, comment: int, text: str, day: date
) -> list[Command | str]:
    """For each command, a question to answer or the outcome. What was edited out is undone."""
    source, said = f"{COMMENT}{comment}", []
    results: list[Command | str] = []
    for line in find_commands(text):
        try:
            command = parse(line, day)
        except UserError as error:
            results.append(str(error))
            continue
        if command.verb in QUESTIONS:
            results.append(command)
        else:
            results.append(obey(db, login, source, command, day))
            said.append(Statement(Action(command.verb), command.target))
    feedback.restate(db, login, source, said, day)
    return results


def obey_now(db: Database, login: str, place: str, command: Command) -> str:
    """For the terminal and the web page, where saying something again is saying it anew."""
    return obey(db, login, f"{place}:{uuid4().hex[:8]}", command, clock.today())


def describe(action: Action, target: str) -> str:
    return {
        Action.LIKE: f"More like {target}.",
        Action.KNOW: f"You know {target} already.",
        Action.DISLIKE: f"Not for you: {target}, and less of its kind.",
        Action.MORE: f"More {target}.",
        Action.MUTE: f"Muted {target}.",
        Action.PAUSE: f"Paused until {target}.",
    }[action]


def _untick(target: str) -> str:
    return f"You have ticked a box under {target}. Untick it to take that back."


def _is_about(remark: Remark, target: str) -> bool:
    if remark.action is Action.PAUSE:
        return target == Action.PAUSE
    if remark.action is Action.MORE:
        return _SUBJECT.sub("", target).replace("-", " ") == remark.target.replace("-", " ")
    return target.lower() in (remark.target.lower(), remark.target.lower().partition(":")[2])


def _words(text: str) -> str:
    if not _WORDS.fullmatch(text):
        raise UserError("Name one language or topic, such as rust or databases.")
    return text.lower()


def _mutable(text: str) -> str:
    kind, _, name = (part.strip() for part in text.partition(":"))
    match kind.lower():
        case "topic":
            return f"topic:{_words(name).replace(' ', '-')}"
        case "language":
            return f"language:{_words(name)}"
        case "owner":
            return f"owner:{parse_login(name)}"
    if "/" in text:
        return parse_repo(text)
    if text.startswith("@"):
        return f"owner:{parse_login(text)}"
    raise UserError("Say what kind of thing: topic:crypto, language:php, owner:acme or owner/name.")


def _duration(text: str) -> timedelta:
    found = _DURATION.fullmatch(text.lower())
    days = int(found[1]) * {"d": 1, "w": 7, "m": 30}[found[2]] if found else 0
    if not 0 < days <= LONGEST_PAUSE:
        raise UserError("Say how long, up to a year, such as 10d, 4w or 2m.")
    return timedelta(days=days)
