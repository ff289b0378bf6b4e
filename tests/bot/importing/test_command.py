from click.testing import CliRunner

from bot.cli import main


def test_the_summary_says_what_was_stored_and_what_was_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stars.csv").write_text("user,repo,when\nada,a/b,today\nada,a/c,\neve,a/d,\n")
    (tmp_path / "settings.toml").write_text('exclude_people = ["@Eve"]')
    result = CliRunner().invoke(main, "import stars.csv --db x.db --config settings.toml")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == (
        "Imported people: 1, repositories: 2, interactions: 2."
        " Private or excluded rows left out: 1. Columns ignored: when.\n"
    )


def test_a_missing_file_is_one_message(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, "import stars.csv --db x.db")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: Cannot read stars.csv: No such file")


def test_only_the_option_makes_a_list_somebodys_stars(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "settings.toml").write_text('user = "ada"')
    command, urls = "import - --db x.db --config settings.toml", "https://github.com/a/b\n"
    assert "No stars were stored" in CliRunner().invoke(main, command, input=urls).stderr
    result = CliRunner().invoke(main, f"{command} --user ada", input=urls)
    assert result.stderr == "Imported people: 1, repositories: 1, interactions: 1.\n"
