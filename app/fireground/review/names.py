"""Telling whether two typed names are one candidate's."""

import re
import unicodedata

# Unicode counts these as letters or accents, but they are typed for an apostrophe.
_APOSTROPHES = dict.fromkeys(map(ord, "`\u00b4\u02b9\u02bb\u02bc\u02bd\u02be\u02bf\u02c8\ua78c"))


def same_name(candidate: str) -> str:
    """Only letters and digits tell names apart, since keyboards differ in all the rest.

    An accent can be typed as one character or as two.
    """
    plain = unicodedata.normalize("NFKC", candidate.translate(_APOSTROPHES)).casefold()
    kept = (
        c for c in plain.translate(_APOSTROPHES) if unicodedata.category(c)[0] in ("L", "M", "N")
    )
    # "Recruit 1-12" is not "Recruit 11-2", so a break between two digits stays.
    numbers = re.findall(r"\d+", plain)
    return " ".join(["".join(kept), *numbers]).strip() or plain.strip()
