"""From a file's bytes to text."""

from rules.errors import Fault, RulesError

MOST_BYTES = 64 << 20
# A PDN file has few letters to judge by, so the choice is kept to what draughts programs have written.
_ENCODINGS = [
    "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp866", "cp1250", "latin_1",
]  # fmt: skip


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RulesError(Fault.PDN_TOO_LARGE, limit=str(MOST_BYTES >> 20))


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Most runs read no file.

    check_size(len(data))
    # Move text is mostly digits and signs, which the usual threshold can take for noise.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise RulesError(Fault.PDN_NOT_TEXT)
    return str(match)
