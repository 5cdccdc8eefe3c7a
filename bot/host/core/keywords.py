"""The words in a message that are meant for the host, not for the game."""

import re
from dataclasses import dataclass

from bot.host.core.pastes import without_our_own_words
from bot.host.core.sign_offs import DONE
from engine.text import closest, plain_lines

MOST_TURNS_READY = 10  # on one `ready until contact`
_MOST_SIGN_OFFS = 4  # on a line. Each takes a search of the whole line.
_SPELLINGS = {
    "ready": "ready|done|commit|end turn|end my turn|end of turn|all done|i'm done|im done|we're done|submit|rdy"
    "|submit orders|lock it in|lock in|lock them in|locked in|finished|send it",
    "undo": "undo|undo that|cancel that|scratch that|belay that|take that back",
    "clear": "clear|clear all|clear orders|start again",
    "status": "status|sitrep|show|show me|orders|show orders|my orders|draft|board|map"
    "|is it my turn|is it my go|whose turn is it",
    "briefing": "briefing|what do i do|what now|what can i do|how do i play|hand|my hand|cards|my cards"
    "|what should i do|what should i do now|what do i do now|what next|how does this work|how do i win",
    "help": "help|rules|hi|hello",
    "suggest": "suggest|suggestion|hint",
    "resign": "resign|i resign",
}
_KEYWORDS = {words: keyword for keyword, spellings in _SPELLINGS.items() for words in spellings.split("|")}
_CHAT = (
    r"(?:ok|okay|yes|yep|no|wait|sorry|oops|actually|and|then|yet|now"
    r"|that'?s it|thanks|thank you|thx|cheers|ty|x+|please|i'?m|i am|we'?re|all)\b"
)
_ZOOM = re.compile(r"/?zoom(?: in)?(?: (?:on|to|into))? (?:the )?(.{1,40}?)(?: please)?[.!?]*", re.IGNORECASE)
_READY = re.compile(
    rf"(?:\b{_CHAT}[\s,!]+){{0,4}}"
    rf"\b(?P<no>not (?:quite |yet )?|un-?)?(?P<said>(?:ready\b(?!.made)|(?P<done>{DONE}))"
    rf"(?P<stay> (?:until|till|til) (?:first |enemy )?contact)?)"
    r"(?: when(?:ever)? (?:you|u) (?:are|r)| to (?:go|roll|start|begin))?"
    rf"(?:[\s,!]+(?!all\b){_CHAT}){{0,4}}[\s,;.:!]*",
    re.IGNORECASE,
)
_NOT_YET = ("when", "if", "almost", "nearly", "be", "you", "u", "quite", "get", "press", "send", "or")
# Straight before `done` or `submit`, these make it a part of some other sentence.
_NOT_DONE = re.compile(
    r"(?i)(?:\b(?:once|until|it|is|are|was|have|has|well|nicely|job|never|to|i|will|half|a|the|my|[dw]ont|cant|youre)"
    r"|'(?:t|s|ve|re|ll)) $"
)
_PUT_OFF = re.compile(r"(?i)\b(?:before|after|when|once|until|unless|if|not|don'?t) (?:[\w']+ ){0,2}$")
# After these, only a part of the turn is done, or someone else is ready.
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)(?:\b(?:wasn'?t|isn'?t|aren'?t|ain'?t|near|hardly|far from|halfway|getting|i were|said than|brb,? then"
    r"|you'?re|stands?|stays?|(?:at|by|till)(?: the)?|(?:get|keep|have) (?:the )?\w+|are finally"
    r"|part|attacks?|cards|battles|that'?s [a-e])|(?<!\bthat)(?<!\bit)'s) $"
)
_OPEN_QUESTION = re.compile(r"(?i)\b(?:what(?:'?s)?|how|why|(?:can|should|do) i)\b[^,;.:!?]{0,60}$")
_AS_A_SUBJECT = re.compile(r"(?i) ?\?| (?:is|does|means?|works?)\b")
# Stands in a message's text for a file that could not be read, so that this is stored with the message.
UNREAD_FILE = "[a file that was not read]"
_KEEP_RUNNING = re.compile(
    r"(?i)\bkeep (?:the turns (?:running|going)|running (?:the )?turns|me read\w+) until (?:we make |there is )?contact"
)
_RETRACTION = re.compile(r"(?:cancel|scratch|belay|undo) that[,.;!] ", re.IGNORECASE)
_FRESH_START = re.compile(
    r"(?:(?:let(?:'?s| us) )?start (?:again|over|afresh)(?: with (?:the following|this|these))?"
    r"|clear(?: all| everything|(?=, then))"
    r"|(?:please )?(?:scrap|forget|ignore|clear|delete|discard|disregard|bin|wipe|tear up|throw out) "
    r"(?:(?:the|your|my) (?:whole |entire |complete )?(?:draft|list|queue)|(?<=scrap )all (?:of )?that)"
    r"(?: and (?:substitute|use|do)(?: the following| this| these)?(?: instead)?| entirely| in its entirety)?"
    r"|replace (?:the|my|your|all) (?:draft|orders) with(?: the following| this| these)?)(?:[,.;:!] |:$)",
    re.IGNORECASE,
)
_GAME = re.compile(r"(?:game\s*#?|g#?|#)\s?([1-9][0-9]{0,8})(?![\w-])[\s:;,.-]*", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    """A message, taken apart."""

    games: tuple[int, ...]  # those it names
    # In order: ("orders", text), ("misspelt", word), ("zoom", place), or a keyword and no text.
    # Buttons and computer players also give ("replace", text), ("choose", index)
    # and ("lesson", how many orders were saved then).
    parts: tuple[tuple[str, str], ...]

    def has(self, keyword: str) -> bool:
        return any(kind == keyword for kind, _ in self.parts)

    @property
    def changes_anything(self) -> bool:
        return any(
            kind not in ("status", "briefing", "help", "resign", "suggest", "zoom") for kind, _ in self.parts
        )


def take_apart(text: str) -> Request:
    games: list[int] = []
    parts: list[tuple[str, str]] = []
    for line in plain_lines(_KEEP_RUNNING.sub("ready until contact", without_our_own_words(text))):
        if named := _GAME.match(line):
            games.append(int(named[1]))
            line = line[named.end() :]
        if not parts and (retracted := _RETRACTION.match(line)):  # of an earlier message
            parts, line = [("undo", "")], line[retracted.end() :]
        if fresh := _FRESH_START.match(line):
            parts, line = [*parts, ("clear", "")], line[fresh.end() :]
        for kind, words in _parts_of(line):
            if kind == "orders" and parts and parts[-1][0] == "orders":
                parts[-1] = (kind, f"{parts[-1][1]}\n{words}")
            else:
                parts.append((kind, words))
    return Request(tuple(dict.fromkeys(games)), tuple(parts))


def _parts_of(line: str) -> list[tuple[str, str]]:
    word = line.lower().strip(" .!?/")
    if line in (UNREAD_FILE, UNREAD_FILE.strip("[]")):
        return [("unread file", "")]
    if word in _KEYWORDS:
        asks = "?" in line and _KEYWORDS[word] in ("ready", "undo", "clear")
        return [("status" if asks else _KEYWORDS[word], "")]
    if (zoom := _ZOOM.fullmatch(line)) and " to " not in zoom[1]:
        return [("zoom", zoom[1])]
    if len(word) < 7 and closest(word, ["ready"]):
        return [("misspelt", word)]
    parts = []
    # `ready` counts at either end of a line or between stops, and `not ready` anywhere.
    for _ in range(_MOST_SIGN_OFFS):
        found = _READY.search(line)
        if not found or not (found["no"] or _stands_alone(line, found)):
            break
        parts = [("unready" if found["no"] else "stay-ready" if found["stay"] else "ready", "")]
        line = f"{line[: found.start()]} {line[found.end() :]}".strip()
    line = line.strip(" ,;")
    return [("orders", line), *parts] if line else parts


def _is_spoken_of(line: str, found: re.Match[str]) -> bool:
    """As in `what does ready do`, or `ready until contact is handy`."""
    asked = _OPEN_QUESTION.search(line, endpos=found.start("said"))
    return bool(asked or _AS_A_SUBJECT.match(line, found.end("said")))


def _reasons_against(sign_off: str) -> list[re.Pattern[str]]:
    has_its_own_subject = sign_off.lower().startswith("that")
    return [_PUT_OFF] if has_its_own_subject else [_PUT_OFF, _NOT_DONE]


def _stands_alone(line: str, found: re.Match[str]) -> bool:
    before = line[: found.start()].lower().split()[-1:]
    conditional = any(word in _NOT_YET for word in before)
    if found["done"] and any(
        each.search(line, endpos=found.start("done")) for each in _reasons_against(found["done"])
    ):
        return False
    if _is_spoken_of(line, found):
        return False
    if not found["stay"] and _OF_SOMETHING_ELSE.search(line, endpos=found.start("said")):
        return False
    ends_clause = found.end() == len(line) or found[0].rstrip()[-1] in ",;.:!"
    return not conditional and (ends_clause or bool(found["stay"]))
