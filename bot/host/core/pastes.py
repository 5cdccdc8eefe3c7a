"""Our own messages, pasted back with orders added. Their examples and their talk of Ready are not orders."""

import re

# The briefing's example follows this line, in a code block whose fences a phone may not copy.
_EXAMPLE = re.compile(
    r"^.*(?:Order by Tapping\**, or .*, for example|Type orders like these|Send this, or press \**Try It\**):[ \t]*\n"
    r"(?:```(?s:.*?)```|(?:(?!Then press).+\n?)*)",
    re.MULTILINE,
)
_HEADING = re.compile(r"^[#* ]*Game (#[0-9]+) · .*\n(?:.*\. You are .*, against .*\n)?", re.MULTILINE)
# A refusal takes two lines: what was typed, and why.
_REFUSAL = re.compile(r"^[❌❓] .*\n.*", re.MULTILINE)
_SMALL_PRINT = re.compile(
    r"^(?:-# )?\**(?:⏳|⚠|🔒|👥|🎓|✅ \**You are ready|Then press|Saved orders\**$|Last result:|Your receipt:"
    r"|You are in several games).*",
    re.MULTILINE,
)


# On a card, each line that is not an order starts with one of these. A player's own lines might too.
_CARD_LINE = re.compile(
    r"^(?:-# )?\**(?:[📊📰👁ℹ🃏🔭🎲👉⏰⏸🔔💡💬⚖🪑…]|Taken as chat|It is .* to move).*", re.MULTILINE
)


def without_our_own_words(text: str) -> str:
    """What is left is the player's, or a saved order copied back."""
    heading, example = _HEADING.search(text), _EXAMPLE.search(text)
    if heading and example and heading.start() < example.start():
        text = text[: heading.end()] + text[example.start() :]  # all between is the briefing
    if heading:
        text = _CARD_LINE.sub("", text)
    for pattern in (_EXAMPLE, _REFUSAL, _SMALL_PRINT):
        text = pattern.sub("", text)
    return _HEADING.sub(r"\1\n", text)
