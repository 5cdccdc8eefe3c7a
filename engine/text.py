"""Text as people type and save it, shared by every game."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import chardet
from rapidfuzz import process
from rapidfuzz.distance import OSA

MAX_ORDERS = 8000

# Given every encoding to choose from, chardet mistakes the one dash or accent in a short Western file.
WESTERN_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252",
)  # fmt: skip
_ENCODINGS = (*WESTERN_ENCODINGS, "cp1251", "cp932")

_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚‛′´ʼ", "'")
    | dict.fromkeys('“”„‟«»‹›"`*_~|\t\\', " ")
    | dict.fromkeys("→➡⇒➜", " to ")
    | dict.fromkeys("🚫❌⛔🙅", " not ")
    | {chr(0x1F1E6 + index): f" {letter} " for index, letter in enumerate("ABCDE")}
    | dict.fromkeys("❓❔⁉", "?")
    | {"🅰": " A ", "🅱": " B ", "·": ",", "。": ".", "、": ","}
)
_FENCE = re.compile(r"```(?:[a-z]{2,10}(?<!ready)(?<!hold)(?=\n.*?```))?", re.DOTALL)
_UNSEEN = re.compile(r"~~[^~]+~~|\x1b\[[0-9;]*m")  # struck-out text and terminal colours
# Discord's mentions, times and own emoji, and links. Their digits are not hexes.
_MARKUP = re.compile(
    r"<(?:[@#][!&]?\d+|t:\d+(?::\w)?|a?:\w+:\d+)>|https?://\S+|(?<!\w):[a-z][a-z_0-9]+:(?!\w)"
)
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_LIST_MARKS = re.compile(
    r"^(?:[\s>•◦▪‣●○■□☐✓✔+,-]|#+(?!\d)|\[[ x]\]|\(?(?:\d{1,2}[.)](?!\d)|[iv]{1,3}(?:\)|\. )))+"
)
_QUOTE_MARKS = re.compile(r"(?<=\d)'s\b|(?<![a-zA-Z])'|'(?![a-zA-Z])")
# `*column` on a line of its own mends the line before.
_STARRED_CORRECTION = re.compile(
    r"\n\*(\w+(?: \d)?)(?=(?:,[^*\n]*| sorry|[^*\n]*, not \w[^*\n]*)?$)", re.MULTILINE
)


def plain_lines(text: str) -> list[str]:
    """The non-empty lines of a message, without Markdown, list marks, quotation marks or emoji."""
    text = _STARRED_CORRECTION.sub(r"\nI mean \1", text)
    text = "\n".join(text.splitlines())
    for unread in (_FENCE, _UNSEEN, _MARKUP, _FLAG):
        text = unread.sub(" ", text)
    text = text.translate(_PUNCTUATION)
    lines = []
    for line in unicodedata.normalize("NFKC", text).split("\n"):
        line = "".join(char for char in line if _is_text(char))
        line = " ".join(_QUOTE_MARKS.sub(" ", _LIST_MARKS.sub("", line)).split())
        if any(char.isalnum() for char in line):
            lines.append(line)
    return lines


def _is_text(char: str) -> bool:
    category = unicodedata.category(char)
    return category[0] != "C" and category not in ("So", "Sk", "Mn", "Me")


def quoted(typed: str, limit: int = 90) -> str:
    """A user's text as inline code, where no Markdown or mention in it takes effect."""
    text = " ".join("".join(c for c in typed.replace("`", "'") if c.isspace() or c.isprintable()).split())
    return f"`{text[: limit - 1] + '…' if len(text) > limit else text or ' '}`"


def literal(written: str) -> str:
    """A user's words, to stand in a sentence with no Markdown, link or mention in them taking effect."""
    escaped = re.sub(r"(?m)[\\*_~`|<\[\]]|^[>#+-]|(?<=^\d)\.|(?<=^\d\d)\.", r"\\\g<0>", written)
    return re.sub(r"@|:(?=//)", "\\g<0>\u200b", escaped)


def unescaped(text: str) -> str:
    """The reverse of `literal`, for where there is no Markdown."""
    return re.sub(r"\\([^\w\s]|_)", r"\1", text).replace("\u200b", "")


def slug(typed: str) -> str:
    """`King of the Hill` and `king_of_the_hill` both become `king-of-the-hill`."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", typed).lower()))


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that a misspelling most likely meant."""
    slips = 0 if len(word) < 3 else 1 if len(word) < 7 else 2
    match = process.extractOne(word[:60], list(known), scorer=OSA.distance, score_cutoff=slips)
    return match[0] if match else None


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def decoded(data: bytes, encodings: Sequence[str] = _ENCODINGS) -> str:
    """A text file as Notepad, a phone or an editor saved it."""
    encoding = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)["encoding"]
    text = data.decode(encoding or "utf-8", errors="replace")
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))


def unfenced(text: str) -> str:
    """A file's text without the code fence that it has if it was copied from a chat."""
    bare = text.strip()
    return re.sub(r"\A```\w*", "", bare).removesuffix("```") if bare.startswith("```") else text


def common_and_own(options: Sequence[str]) -> tuple[list[str], list[str]]:
    """For options that are each a few orders: the orders that all have, and what is left of each."""
    lists = [option.split("; ") for option in options]
    common = [order for orders in lists[:1] for order in orders if all(order in other for other in lists)]
    return common, ["; ".join(order for order in orders if order not in common) for orders in lists]
