"""Read the labelled threads beside this file. Run it to print how many the rules get wrong.

A thread opens with "= VERDICT" and has one post a line, as "AUTHOR DAYS_AGO: TEXT". The author
`max` is a maintainer, and a name that ends in "bot" is a bot. A line that opens with "+" is the
issue's own text, one with "labels:" lists its labels, and "\\n" breaks a line inside a post.
"""

from datetime import date, timedelta
from pathlib import Path

from recommender.issues.availability import obstacle
from recommender.issues.model import Issue, Message, Obstacle, Project
from recommender.model import Pick, Repo
from recommender.reader import IssuePreferences

TODAY = date(2027, 1, 5)


def post(author, days_ago, text):
    day = TODAY - timedelta(days_ago)
    return Message(day, text, author, by_bot=author.endswith("bot"), by_maintainer=author == "max")


def issue(*labels, number=1, title="Quoted newlines are dropped", **facts):
    facts = {"opening": post("rae", 200, "It drops them."), "updated": TODAY} | facts
    return Issue(number, title, labels or ("good first issue",), **facts)


def project(name, *issues, place=0, language="Go", starter_issues=None, **facts):
    pick = Pick(Repo(name, language=language, starter_issues=starter_issues), 1, ())
    return Project(pick, place, issues=issues or [issue()], **facts)


def verdict(one, *beside, starter_issues=None, has_contributed=False, **preferences):
    home = project("a/b", one, *beside, starter_issues=starter_issues)
    return obstacle(
        one, home, IssuePreferences(**preferences), TODAY, has_contributed=has_contributed
    )


def threads(file):
    """(its text, the issue, the obstacle that a reader would see in it or None)."""
    for block in Path(__file__).with_name(file).read_text("utf-8").split("\n= ")[1:]:
        label, *lines = block.strip().splitlines()
        labels, facts, comments = ["good first issue"], {}, []
        for line in lines:
            head, _, text = line.replace("\\n", "\n").partition(": ")
            if head == "labels":
                labels += text.split(", ")
                continue
            author, days_ago = head.removeprefix("+").split()
            if head.startswith("+"):
                facts["opening"] = post(author, int(days_ago), text)
            else:
                comments.append(post(author, int(days_ago), text))
        expected = None if label == "free" else Obstacle[label.upper()]
        yield " | ".join(lines), issue(*labels, comments=tuple(comments), **facts), expected


def mistakes(file):
    """The threads that get through but should not, and the free ones lost, each with its total."""
    cases = [(text, verdict(one), expected) for text, one, expected in threads(file)]
    through = [text for text, found, expected in cases if expected and not found]
    lost = [text for text, found, expected in cases if found and not expected]
    free = sum(expected is None for *_, expected in cases)
    return through, len(cases) - free, lost, free


if __name__ == "__main__":
    for name in ("threads-tuning.txt", "threads-held-out.txt"):
        through, unavailable, lost, free = mistakes(name)
        print(f"{name}: {len(through)} of {unavailable} get through; {len(lost)} of {free} lost")
