"""/help and /rules."""

import re
from collections.abc import Iterable

from bot.host.core.blocks import Gap, Heading, Note, Text, blocks_in
from bot.host.core.catalog import Hosted
from bot.host.core.notices import Button, Notice
from engine.protocol import About, Chapter, Choice
from engine.settings import one_of
from engine.text import slug

_HELP = """\
Wargames played by secret orders. You don't need to know the rules.
**1.** `/game new` starts a game, against a friend or the computer.
**2.** I DM you a card. Tap its buttons, or type your orders.
**3.** Press **Ready**. When everyone is, the result appears in the game's thread."""

_COMMANDS = """\
**In a DM:** `show`, `undo`, `clear`, `ready`, `not ready`. In several games, start with the number, like #12.
**DMs closed?** Use `/orders`, or **My Turn** in the thread.
**Look:** `/game list`, `status`, `board`, `report`, `replay`, `debrief` · `/odds` · `/map` · `/scenario`
**Time:** `/game pause`, `resume`, `claim`
**End:** `/game draw`, `resign`, `cancel`
**Check:** `/game verify`, `export`, `log`
**Others:** `/game open`, `follow`, `block` · `/leaderboard` · `/league`
**Write:** `/dispatch` · `/notes` · `/game dispatches`, `review`
**You:** `/settings` · `/privacy`
**Moderators:** `/umpire setup`, `new`, `overview`"""

_CITED = re.compile(r"\brule (\d{1,2})\.(\d)\b")
_MOST_CITED = 3
_IN_CHAPTER = 100  # a rule's button holds its number as chapter * this + rule


def help_page() -> Notice:
    buttons = (
        Button("Tutorial", "tutorial", 0, tone="main"),
        Button("Rules", "rules", 0),
        Button("Commands", "commands", 0),
        Button("Settings", "settings", 0),
    )
    return Notice.of(Heading("Sealed Orders"), Text(_HELP), buttons=buttons)


def commands_page() -> Notice:
    return Notice.of(Heading("Commands"), Text(_COMMANDS), buttons=(Button("◀ Back", "help", 0),))


def tutorial_buttons(games: Iterable[Hosted]) -> list[Button]:
    buttons = []
    for hosted in games:
        about, sides = hosted.rules.about, list(hosted.players.tutorials)
        for index, side in enumerate(sides):
            label = f"Learn {about.title}" + (f": {about.side(side).name}" if sides[1:] else "")
            buttons.append(Button(label, "tutorial", 0, value=index, kind=about.key))
    return buttons


def _entries(about: About) -> dict[str, str]:
    return {name: text for chapter in about.rulebook for name, text in chapter.entries.items()}


def topics(about: About) -> list[Choice]:
    """All that /rules can show."""
    pages = [Choice(topic.capitalize(), topic) for topic in about.topics]
    return pages + [
        Choice(f"{name}: {text.replace('*', '')}"[:100], name) for name, text in _entries(about).items()
    ]


def _entry_named(about: About, typed: str) -> str | None:
    """`5.5` or `rule 5.5`. An entry with commas in its name goes by any part of it."""
    wanted = slug(typed).removeprefix("rule-")
    return next((name for name in _entries(about) if wanted in map(slug, (name, *name.split(", ")))), None)


def rules_page(hosted: Hosted, topic: str | None = None) -> Notice:
    about = hosted.rules.about
    if topic and (entry := _entry_named(about, topic)):
        return _entries_page(about, Chapter(about.title, {entry: _entries(about)[entry]}))
    pages = list(about.topics)
    topic = one_of("topic", topic, pages) if topic else pages[0]
    others = [
        Button(other.replace("-", " ").capitalize(), "topic", 0, value=index, kind=about.key)
        for index, other in enumerate(pages)
        if other != topic
    ]
    return Notice.of(
        Heading(f"{about.title}: {topic}"),
        *blocks_in(about.topics[topic]),
        Note(about.credit),
        buttons=(*others, *_chapter_list(about)),
    )


def chapter_page(hosted: Hosted, index: int) -> Notice:
    about = hosted.rules.about
    return _entries_page(about, about.rulebook[index % len(about.rulebook)])


def rule_page(hosted: Hosted, number: int) -> Notice:
    return rules_page(hosted, "{}.{}".format(*divmod(number, _IN_CHAPTER)))


def _entries_page(about: About, chapter: Chapter) -> Notice:
    blocks = [
        block for name, text in chapter.entries.items() for block in (Text(f"**{name}** {text}"), Gap())
    ]
    overview = Button("Overview", "topic", 0, kind=about.key)
    return Notice.of(
        Heading(chapter.title), *blocks[:-1], Note(about.credit), buttons=(overview, *_chapter_list(about))
    )


def _chapter_list(about: About) -> list[Button]:
    options = tuple((chapter.title, str(index)) for index, chapter in enumerate(about.rulebook))
    return [Button("The full rules…", "chapter", 0, kind=about.key, options=options)] if options else []


def cited_rules(about: About, text: str) -> list[Button]:
    """A button for each rule that the text mentions."""
    cited = [each for each in dict.fromkeys(_CITED.findall(text)) if ".".join(each) in _entries(about)]
    return [
        Button(
            f"Rule {chapter}.{rule}", "rule", 0, value=int(chapter) * _IN_CHAPTER + int(rule), kind=about.key
        )
        for chapter, rule in cited[:_MOST_CITED]
    ]
