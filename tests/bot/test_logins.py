import pytest

from bot.cli.users_file import read_logins
from bot.errors import UserError


def test_each_person_is_listed_once_in_order(tmp_path):
    path = tmp_path / "users.txt"
    path.write_bytes(b'# the team\r\n@Cleo\r\n\r\n"bob",\r\nhttps://github.com/ada\r\ncleo\r\n18')
    assert read_logins(path) == ["Cleo", "bob", "ada", "18"]


@pytest.mark.parametrize(
    ("text", "message"), [("ada\nbob cleo\n", "line 2: 'bob cleo'"), ("\n", "names nobody")]
)
def test_a_bad_list_is_refused(tmp_path, text, message):
    path = tmp_path / "users.txt"
    path.write_text(text)
    with pytest.raises(UserError, match=message):
        read_logins(path)
