"""Name a subject in the words and the spelling of its own repositories."""

import re
from collections import Counter
from collections.abc import Sequence

from recommender.data.snapshot import Catalog, Rows
from recommender.data.tfidf import STOP_WORDS

SEEDS_READ = 20
KINDS = "plugin", "extension", "theme", "component", "bot", "script"
KIND_SHARE = 0.3  # of the repositories, that must call themselves by one of those
PHRASE_SHARE = 0.6  # of a word's uses, that must have the same neighbour to make a phrase
_FILLERS = STOP_WORDS - {"github"}
_WORD = re.compile(r"(?<![\w.])\.NET\b|[\w+#]+(?:\.js\b)?|[^\w\s-]", re.ASCII)


def subject_name(catalog: Catalog, seeds: Rows, terms: Sequence[str], field: str = "") -> str:
    """As in "Neovim plugins", "Gaussian Splatting" or "eBPF". A field has its name already."""
    if field and field.lower() not in terms:
        return field
    texts = list(catalog.descriptions.where(seeds[:SEEDS_READ]))
    if not (field or terms[0].isascii()):
        return _unspaced_phrase(texts, terms[0])
    spelt = _WORD.findall(" . ".join(texts))
    words = list(map(_key, spelt))
    counts = Counter(words)
    # The main term may be a habit of names, such as "el", where descriptions say "Emacs".
    term = max(terms, key=lambda term: counts[term] * (2 if term == terms[0] else 1))
    phrase = [field] if field else term.split("-") if "-" in term else _phrase(words, term)
    kind = max(KINDS, key=counts.__getitem__)
    if len(phrase) == 1 and term not in KINDS and counts[kind] >= max(KIND_SHARE * len(texts), 2):
        phrase.append(kind)
    return _spelt([f"{word}s" if word in KINDS else word for word in phrase], spelt)


def as_spelt(catalog: Catalog, rows: Rows, words: str) -> str:
    """Words in lower case, as these repositories write them: "SLAM" for "slam"."""
    text = " ".join(catalog.descriptions.where(rows[:SEEDS_READ]))
    return _spelt(words.split(), _WORD.findall(text))


def _spelt(phrase: list[str], uses: list[str]) -> str:
    # The commonest spelling of each word comes last, and so stays.
    spelling = {_key(use): use for use, _ in reversed(Counter(uses).most_common())}
    first, *rest = (word if word[:-1] in KINDS else spelling.get(word, word) for word in phrase)
    if first.islower():
        first = first.capitalize() if set(first) & set("aeiouy") else first.upper()
    return " ".join([first, *rest])


def is_a_name(catalog: Catalog, seeds: Rows, term: str) -> bool:
    """Whether these repositories mostly write the word with a capital, or are named after it."""
    if not term.isascii():
        return True
    text = " ".join(catalog.descriptions.where(seeds))
    uses = re.findall(rf"(?i)\b{re.escape(term)}\b", text)
    named = sum(term in project.lower() for project in catalog.projects.where(seeds))
    return 3 * sum(map(str.islower, uses)) < len(uses) or 3 * named > 2 * len(seeds)


def _key(word: str) -> str:
    """The term that a word is read as: "net" for ".NET", "vue" for "Vue.js"."""
    return word.lower().removesuffix(".js").removeprefix(".")


def _phrase(words: list[str], term: str) -> list[str]:
    """The term, with the word before or after it if they nearly always stand together."""
    padded = ["", *words, ""]
    uses = [place for place, word in enumerate(padded) if word == term]
    pairs = Counter((padded[place], padded[place + 1]) for use in uses for place in (use, use - 1))
    for pair, count in pairs.most_common(2):
        are_words = all(len(word) > 1 and word not in _FILLERS for word in pair)
        if count >= max(PHRASE_SHARE * len(uses), 2) and are_words:
            return list(pair)
    return [term]


def _unspaced_phrase(texts: list[str], term: str) -> str:
    """A pair of characters may be part of a longer word: widen it while its uses agree."""
    text = " ".join(texts).lower()
    for _ in range(3):
        uses = text.count(term)
        longer = Counter(re.findall(rf"{re.escape(term)}[^\W的]", text))
        longer.update(re.findall(rf"[^\W的]{re.escape(term)}", text))
        wider, count = max(longer.items(), key=lambda item: item[1], default=("", 0))
        if count < max(0.8 * uses, 2):
            break
        term = wider
    return term.capitalize()
