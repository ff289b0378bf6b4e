"""A list of people, one login a line."""

from pathlib import Path

from bot.errors import UserError
from bot.files import filled_lines, read_lines
from bot.names import parse_login

MOST_MEGABYTES = 16


def read_logins(path: Path) -> list[str]:
    """In the file's order, each person once."""
    logins: dict[str, str] = {}
    for number, line in filled_lines(read_lines(path, most_megabytes=MOST_MEGABYTES)):
        try:
            login = parse_login(line.strip("\"',;"))  # as a spreadsheet saves one column
        except UserError as error:
            raise UserError(f"{path}, line {number}: {error}") from error
        logins.setdefault(login.lower(), login)
    if not logins:
        raise UserError(f"{path} names nobody. Write one login a line.")
    return list(logins.values())
