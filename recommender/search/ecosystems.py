"""The languages that people ask for libraries in, and which others can stand in for each.

GitHub's own table will not do for reading a sentence: it has "text", "email" and "markdown".
"""

from dataclasses import dataclass

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats
from recommender.search.word_index import WordIndex

# Each is GitHub's name, the words that people call it by, and the languages that it can call.
_TABLE = """
C: c; C++: c++ cpp: C; C#: c# csharp dotnet .net: F#; Clojure: clojure; Dart: dart; Elixir: elixir:
Erlang; Erlang: erlang; F#: f# fsharp: C#; Fortran: fortran; Go: go golang; Haskell: haskell;
Java: java jvm: Kotlin Scala; JavaScript: javascript js node.js nodejs: TypeScript; Julia: julia;
Kotlin: kotlin: Java; Lua: lua; Nim: nim; Objective-C: objective-c objc: Swift; OCaml: ocaml;
Perl: perl; PHP: php; Python: python python3 py: Cython; R: r; Ruby: ruby; Rust: rust rs;
Scala: scala: Java; Swift: swift: Objective-C; TypeScript: typescript ts: JavaScript; Zig: zig
"""
AKIN, MENTIONED = 0.85, 0.7  # where being written in the language is 1


@dataclass(frozen=True)
class Ecosystem:
    language: str
    words: tuple[str, ...]
    akin: tuple[str, ...]

    def serving(self, corpus: Corpus) -> Floats:
        """How well each repository serves it, from 0 to 1. It may be written in another."""
        fits = np.float32(MENTIONED) * corpus.shared(WordIndex).having(*self.words)
        fits[corpus.languages.among(self.akin)] = AKIN
        fits[corpus.languages.among([self.language])] = 1
        return fits


def _parse(entry: str) -> Ecosystem:
    language, words, akin = (f"{entry}:".split(":"))[:3]
    return Ecosystem(language.strip(), tuple(words.split()), tuple(akin.split()))


BY_LANGUAGE = {each.language: each for each in map(_parse, _TABLE.split(";"))}
BY_WORD = {word: each for each in BY_LANGUAGE.values() for word in each.words}
