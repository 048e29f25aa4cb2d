"""Tells the two old encodings that spreadsheets still write apart: Windows-1252 and Mac Roman.

Nearly any bytes are valid in both, and a list of names is too short for a statistical detector.
But the wrong one spells badly: “JosŽ Nœ–ez” one way, and “JosÈ N˙Òez” the other.
"""

import re
from collections.abc import Iterator

# Each character stands for its kind: a and A for ASCII letters, é and É for others, ' for an
# apostrophe, - for a dash, < for what opens a quotation, $ for any other sign.
MISSPELT = re.compile(r"[aé]É|é[AÉ]|[AÉ]É[aé]|[éÉ]{4}|[aAéÉ][$<]|\$[aAéÉ]|[aAéÉ]-(?![AÉ])|\ufffd")
# Right in a few names, but more often a Mac's “María”, “Raúl” or “Ángel” read as Windows-1252.
DOUBTFUL = re.compile(r"[a-z]’[a-z]|[A-Za-z][œšž]|(?<![\w'’])[çîêò][a-z]+ [A-Z]")
KINDS = {
    **dict.fromkeys("’´", "'"),
    **dict.fromkeys("–—", "-"),
    **dict.fromkeys("‘“„«¡¿", "<"),
    **dict.fromkeys("”»ºª°·•…\xa0", " "),
    **dict.fromkeys("ƒµˆˇπΩﬁﬂ", "$"),
    "\ufffd": "\ufffd",
}
SAMPLE = 50_000


def decode_legacy(data: bytes) -> str | None:
    """The reading that is spelt well, or None if neither is or there is no telling."""
    windows, mac = data.decode("cp1252", "replace"), data.decode("mac_roman")
    faults, mac_faults = _faults(windows), _faults(mac)
    tolerated = sum(byte > 127 for byte in data[:SAMPLE]) // 10
    if mac_faults < faults:
        return mac if mac_faults <= tolerated else None
    is_doubtful = mac_faults == faults and DOUBTFUL.search(windows[:SAMPLE])
    return None if is_doubtful or faults > tolerated or "\ufffd" in windows else windows


def _faults(text: str) -> int:
    return len(MISSPELT.findall("".join(_kinds(text[:SAMPLE]))))


def _kinds(text: str) -> Iterator[str]:
    for character in text:
        if character in KINDS:
            yield KINDS[character]
        elif character.isalpha():
            lower, upper = "aA" if character.isascii() else "éÉ"
            yield upper if character.isupper() else lower
        else:
            yield " " if character.isascii() else "$"
