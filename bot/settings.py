"""The settings file. docs/reference/settings.md describes every key."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from datetime import tzinfo
from difflib import get_close_matches
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import msgspec
from msgspec import Meta, field, inspect

from bot import clock
from bot.errors import UserError
from bot.files import read_text
from bot.names import parse_login, parse_repo
from recommender.reader import IssuePreferences, Preferences, Section
from recommender.words.languages import is_language, language_name, nearest_language

Positive = Annotated[int, Meta(ge=1)]
Period = Literal["day", "week", "month"]


class Delivery(Section, frozen=True):
    github: Literal["issue", "comment"] = "issue"
    markdown: str = ""
    html: str = ""
    atom: str = ""
    notify: tuple[str, ...] = ()  # Apprise URLs, or $NAMES of variables that hold them

    @property
    def files(self) -> list[str]:
        return list(filter(None, [self.markdown, self.html, self.atom]))

    def __post_init__(self) -> None:
        for pattern in self.files:
            try:
                is_file = Path(pattern).expanduser().name not in ("", "..")
            except RuntimeError:  # ~someone, who has no home folder
                is_file = False
            if not is_file or "\0" in pattern or pattern.endswith("/"):
                raise ValueError(f"{pattern!r} is not the path of a file")


class DaemonSettings(Section, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8787
    allowed_hosts: tuple[str, ...] = ()
    url: str = ""  # where members open the page
    poll_minutes: Annotated[float, Meta(gt=0)] = 5

    def __post_init__(self) -> None:
        if self.url and not re.fullmatch(r"https?://([\w.-]+|\[[\w:]+])(:\d+)?[\w./~-]*", self.url):
            raise ValueError('write url like "https://stars.example.com"')


class UserSettings(Preferences, frozen=True):
    """What each member of a team may set for themselves."""

    repo: str = ""
    period: Period = "week"
    picks: Annotated[int, Meta(ge=0, le=500)] = 8
    wildcard: bool = True
    model: Annotated[str, Meta(pattern=r"^[^\x00]+$")] = "auto"  # or off, or a folder
    deps_dev: bool = True
    private_packages: tuple[str, ...] = ()  # names that are never sent; * stands for any text
    public_indexes: tuple[str, ...] = ()  # hosts of registries that hold only public packages
    schedule: str = "17 9 * * 1"
    timezone: str = "UTC"
    issues: IssuePreferences = IssuePreferences()
    deliver: Delivery = Delivery()

    @property
    def zone(self) -> tzinfo:
        return clock.zone(self.timezone)

    def overridden(self, **options: Any) -> Self:
        """With those of the command line's options that were given."""
        given = {key: value for key, value in options.items() if value not in (None, ())}
        return msgspec.structs.replace(self, **given).checked()

    def checked(self) -> Self:
        check_method(self.method)
        if not 0 <= self.adventure <= 1:  # "nan" passes the range of the option
            raise UserError("adventure must be a number from 0 to 1.")
        clock.zone(self.timezone)
        if self.context and self.context not in self.contexts:
            raise UserError(f"The settings have no [contexts.{self.context}] table.")
        return self


class Settings(UserSettings, frozen=True):
    user: str = ""
    budget: Positive | None = None
    minutes: Annotated[float, Meta(gt=0, le=55)] | None = None  # an App's token lasts an hour
    exclude_people: tuple[str, ...] = ()
    daemon: DaemonSettings = DaemonSettings()
    users: Mapping[str, UserSettings] = field(default_factory=dict)

    @property
    def is_team(self) -> bool:
        """One [users.LOGIN] table is enough, so that a team which shrinks is still a team."""
        return bool(self.users)

    def for_user(self, login: str) -> UserSettings:
        own = (mine for name, mine in self.users.items() if name.lower() == login.lower())
        return next(own, self)

    def login(self, login: str) -> str:
        """Returns the login, unless it is excluded. `bot.login` finds out whom a command is for."""
        if login.lower() in map(str.lower, self.exclude_people):
            raise UserError(f"{login} is listed under exclude_people in the settings.")
        return login


Shape = TypeVar("Shape", bound=UserSettings)
AnySection = TypeVar("AnySection", bound=Section)


def load_settings(path: Path | None) -> Settings:
    if path is None:
        return Settings()
    text = read_text(path, most_megabytes=1)
    try:
        return _parse(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        # Such characters come with text pasted from a page or a word processor.
        pasted = re.search("[\xa0\u201c\u201d]", text)
        hint = " Replace its no-break spaces and curly quotes with plain ones." if pasted else ""
        raise UserError(f"{path} is not valid TOML: {error}.{hint}") from error
    except RecursionError:
        raise UserError(f"{path} has brackets nested too deeply.") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _parse(table: dict[str, Any]) -> Settings:
    team = table.pop("users", {})
    if not isinstance(team, dict) or not all(isinstance(own, dict) for own in team.values()):
        raise UserError("give each member of a team a table of their own, such as [users.octocat].")
    settings = _convert(table, Settings, where="")
    shared = {key: value for key, value in table.items() if key in UserSettings.__struct_fields__}
    return msgspec.structs.replace(
        settings,
        users={
            parse_login(login): _convert(_merged(shared, own), UserSettings, f"users.{login}")
            for login, own in team.items()
        },
    )


def _merged(shared: Any, own: Any) -> Any:
    if isinstance(shared, dict) and isinstance(own, dict):
        return shared | {key: _merged(shared.get(key), value) for key, value in own.items()}
    return own


def _convert(table: dict[str, Any], shape: type[Shape], where: str) -> Shape:
    try:
        return _with_exact_names(msgspec.convert(table, shape, strict=False).checked())
    except msgspec.ValidationError as error:
        raise UserError(_in_plain_words(error, where)) from error
    except UserError as error:
        raise UserError(f"in [{where}]: {error}" if where else str(error)) from error


def _with_exact_names(section: AnySection) -> AnySection:
    """With every name as GitHub writes it, in this table and in all the tables inside it."""
    exact: dict[str, Any] = {}
    for key, value in msgspec.structs.asdict(section).items():
        if isinstance(value, Section):
            exact[key] = _with_exact_names(value)
        elif key == "contexts":
            exact[key] = {name: _with_exact_names(context) for name, context in value.items()}
        elif value and (parse := _NAME_PARSERS.get(key)):
            exact[key] = parse(value) if isinstance(value, str) else tuple(map(parse, value))
    return msgspec.structs.replace(section, **exact)


def _parse_language(text: str) -> str:
    """Settings are read before the database, which knows the languages that GitHub has added
    lately. So only a name that is very like another is refused, and the prefix vouches for it."""
    name = text.removeprefix("language:")
    if name == text and not is_language(name) and (nearest := nearest_language(name, least=0.8)):
        raise UserError(
            f"{name[:80]!r} is not a language on GitHub. Did you mean {nearest}?"
            f' If it is a new one, write "language:{name[:80]}".'
        )
    return language_name(name)


_NAME_PARSERS = {
    **dict.fromkeys(["user", "exclude_people", "owners", "exclude_owners"], parse_login),
    **dict.fromkeys(["repo", "exclude_repos"], parse_repo),
    **dict.fromkeys(["languages", "exclude_languages", "seed_languages"], _parse_language),
}


def check_method(name: str) -> str:
    from recommender.methods import METHODS

    if name not in METHODS:
        raise UserError(
            f"There is no method {name!r}.{_guess(name, METHODS)} `nextstar methods` lists them."
        )
    return name


def _in_plain_words(error: msgspec.ValidationError, where: str) -> str:
    problem, _, path = str(error).partition(" - at `$")
    path = path.rstrip("`").replace("contexts[...]", "contexts.NAME").strip(".")
    whole_path = f"{where}.{path}".strip(".")
    if unknown := re.search("unknown field `(.*)`", problem):
        place = f" in [{whole_path}]" if whole_path else ""
        return f"{unknown[1]} is not a setting{place}.{_what_was_meant(unknown[1], path)}"
    if "enum" in problem:
        table, _, key = path.rpartition(".")
        choices = _tables()[table][key]
        assert isinstance(choices, inspect.LiteralType)
        problem += f"; choose from {', '.join(map(str, choices.values))}"
    problem = problem.replace("`array`", "a [list]").replace(" | null", "")
    return f"{whole_path}: {problem[0].lower()}{problem[1:]}."


def _what_was_meant(key: str, table: str) -> str:
    tables = _tables()
    # Such as `language` in [filters], which is also a key of another table.
    if f"{key}s" in tables[table]:
        return f" Did you mean {key}s?"
    homes = [home for home, keys in tables.items() if key in keys]
    if homes := [home for home in homes if home.startswith(table)] or homes:
        places = (f"in [{home}]" if home else "at the top, above every table" for home in homes)
        return f" It belongs {' or '.join(places)}."
    return _guess(key, tables[table]) or _guess(key, chain(*tables.values()))


def _tables(
    section: inspect.Type | None = None, name: str = ""
) -> dict[str, dict[str, inspect.Type]]:
    """The type of every key, by the name of its table. The top's name is empty."""
    section = section or inspect.type_info(Settings)
    if name == "contexts" and isinstance(section, inspect.DictType):
        return _tables(section.value_type, "contexts.NAME")
    if not isinstance(section, inspect.StructType):
        return {}
    tables = {name: {key.name: key.type for key in section.fields}}
    for key in section.fields:
        tables |= _tables(key.type, f"{name}.{key.name}".strip("."))
    return tables


def _guess(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word.lower(), known, n=1)
    return f" Did you mean {close[0]}?" if close else ""
