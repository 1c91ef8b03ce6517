"""Words that sound the same, or nearly, as one that the radio knows.

The recogniser spells by what is common in all English, so it writes "engine to" for "Engine 2".
"""

import re

_KINDS = "engine|ladder|truck|rescue|squad|medic|battalion|bedroom|division"
_MEANT = {
    rf"({_KINDS}) (?:to|too)": r"\1 2",
    rf"({_KINDS}) (?:won|once|run)": r"\1 1",
    rf"({_KINDS}) for": r"\1 4",
    r"later (\d|one|two)": r"ladder \1",
    r"(?:track|trick|trek) (\d|one|two)": r"truck \1",
    r"side (?:8|eight|hey)": "side A",
    r"side (?:be|bee)": "side B",
    r"side sea": "side C",
    r"^later on": "Ladder 1",
    r"unseen|I'm seen|I'm singing": "on scene",
    r"[btv]p[bdv]|pp[bd]": "PPV",
    r"you two": "you too",
    r"sealing": "ceiling",
    r"crossover": "crosslay",
    r"front command": "from command",
    r"vest|vess|vase|vice|vies|vees": "VES",
    r"parr|pa": "PAR",
    r"writ|rid|ritt|rick|wrist": "RIT",
    r"belly|below(?= that)": "belay",
    r"cross (?:lane|lake|lace)": "crosslay",
    r"over (?:hall|all)|overall": "overhaul",
}
_ALWAYS_MEANT = {
    r"\b(a) (?:pair|power)\b(?! (?:of|line|saw|company))": r"\1 PAR",
    r"\b(?:pair|power) (check)\b": r"PAR \1",
    r"\b(?:letter|latter) (\d|one|two)\b": r"Ladder \1",
    r"\bone (scene)\b": r"on \1",
    r"\b(be|are|you're|as) (?:read|red|rid|writ)\b": r"\1 RIT",
    r"\b(?:read it|writ|rid)(?=,? (?:go|you)\b)": "RIT",
    r"\b(you are|you're) right(?= on the \w+ side)": r"\1 RIT",
    rf"(?<!\w )\bone ((?:{_KINDS}) (?:\d|one|two) (?:has|is|gets))\b": r"once \1",
}
"""No officer says these, though the radio might make an order of them."""
_PATTERNS = {re.compile(rf"\b(?:{heard})\b", re.IGNORECASE): m for heard, m in _MEANT.items()}


def put_right(words: str) -> str:
    for heard, meant in _ALWAYS_MEANT.items():
        words = re.sub(heard, meant, words, flags=re.IGNORECASE)
    return words


def respellings(words: str) -> list[str]:
    """The words with one such spelling changed, for each that they hold, and then with all."""
    each, all_changed = [], words
    for heard, meant in _PATTERNS.items():
        for found in heard.finditer(words):
            each.append(words[: found.start()] + found.expand(meant) + words[found.end() :])
        all_changed = heard.sub(meant, all_changed)
    return [*each, all_changed] if len(each) > 1 else each
