"""Grows the shipped opinion lexicon from the seeds: python -m training.words.grow_lexicon [WORDNET_FOLDER]"""

import sys
import textwrap
from pathlib import Path

from worthit.mine.tag.wordlists import FOLDER, read_lists
from worthit.mine.tag.wordnet import WordNet, grow
from worthit.mine.text.parts_of_speech import common_words
from worthit.mine.text.terms import inflections

HEADER = """\
# Made by training/grow_lexicon.py from training/seeds.toml. Edit those, not this.
# Grown through WordNet 3.0, Copyright 2006 by Princeton University; its licence is in WORDNET-LICENSE.
# `neutral` words are near these in WordNet but judge nothing. `literal` ones have another main sense there.
"""


def forms(word: str, wordnet: WordNet, tags: dict[str, str]) -> set[str]:
    """The word's inflections, degrees and adverb, where the part-of-speech table knows them as such."""
    stem = word[:-1] + "i" if word.endswith("y") else word.removesuffix("e")
    degrees = {base + ending for base in (stem, word + word[-1]) for ending in ("er", "est")}
    found = {form for form in degrees if tags.get(form) in ("JJR", "JJS", "RBR", "RBS")}
    found |= {
        form for form in (word + "ly", stem + "ly", word[:-1] + "y") if tags.get(form) == "RB" and form[-2] == "l"
    }
    sense = wordnet.main_sense(word)
    if sense and sense[0] in "nv":
        found |= {form for form in inflections(word) if form in tags and len(form) >= len(word)}
    return found


def lexicon(wordnet: WordNet) -> str:
    seeds = read_lists(Path(__file__).with_name("seeds.toml"))
    tags = dict(common_words().iter_rows())

    def signed(suffix: str) -> dict[str, int]:
        return dict.fromkeys(seeds["positive" + suffix], 1) | dict.fromkeys(seeds["negative" + suffix], -1)

    words = grow(wordnet, signed("")) | signed("_as_is")
    words = {word: sign for word, sign in words.items() if word not in seeds["neutral"]}
    words = {form: sign for word, sign in words.items() for form in forms(word, wordnet, tags)} | words
    words |= dict.fromkeys(seeds["neutral"], 0)
    sides = {"positive": 1, "negative": -1, "neutral": 0}
    lists = {name: {word for word, sign in words.items() if sign == side} for name, side in sides.items()}
    lists["literal"] = {
        form for word in signed("_as_is") for form in (word, *forms(word, wordnet, tags)) if " " not in word
    }
    text = HEADER
    for name, members in lists.items():
        listed = " ".join(sorted(word.replace(" ", "_") for word in members))
        text += f'\n{name} = """\n{textwrap.fill(listed, 120, break_on_hyphens=False)}\n"""\n'
    return text


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
    (FOLDER / "opinions.toml").write_text(lexicon(WordNet(folder)), "utf-8")
