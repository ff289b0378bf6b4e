"""The /nextstar lines of a comment."""

import re
from datetime import date

from sqlite_utils import Database

from bot.errors import UserError
from bot.questions.parsing import PREFIX, Command, parse
from bot.questions.steering import obey
from storage import feedback
from storage.feedback import COMMENT

__all__ = ["Command", "find_commands", "obey_comment"]

MOST_COMMANDS = 10  # in one comment
USUAL_RESULTS = 5  # of a question that names no limit
_FENCED = re.compile(r"^(```|~~~).*?(^\1|\Z)", re.MULTILINE | re.DOTALL)


def find_commands(comment: str) -> list[str]:
    """The rest of each line that starts with the prefix. Quotes and code blocks command nothing."""
    lines = (line.split(maxsplit=1) for line in _FENCED.sub("", comment).splitlines())
    found = ["".join(words[1:]).strip() for words in lines if words and words[0].lower() == PREFIX]
    return found[:MOST_COMMANDS]


def obey_comment(
    db: Database, login: str, comment: int, text: str, day: date
) -> list[Command | str]:
    """For each command, a question to answer or the outcome. What was edited out is undone."""
    source, said = f"{COMMENT}{comment}", []
    results: list[Command | str] = []
    for line in find_commands(text):
        try:
            command = parse(line, day, limit=USUAL_RESULTS)
        except UserError as error:
            results.append(str(error))
            continue
        if isinstance(command, Command):
            results.append(command)
        else:
            results.append(obey(db, login, source, command, day))
            said.append(command)
    feedback.restate(db, login, source, said, day)
    return results
