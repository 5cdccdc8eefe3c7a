"""/help and /rules."""

from bot.host.core.catalog import Hosted
from bot.host.core.notices import Button, Notice, paragraphs
from engine.settings import one_of

_HELP = """\
## Sealed Orders
Wargames played by secret orders. You don't need to know the rules: **`/tutorial`** teaches you in five minutes.
1. **`/game new`** in a channel posts a card. Your opponent presses **Join**. Alone? Add `computer`.
2. I **DM** you the board and what you can do. Press **Order by Tapping**, or reply in plain words. You get \
a preview.
3. Orders are saved at once. When you have finished, press **Ready** or send `ready`.
4. When everyone is ready, the result appears in the game's thread.

**In a DM you can also send** `show`, `undo`, `clear` and `not ready`. In several games? Start with the \
number, like #12.
**DMs closed?** Use `/orders` or the Give Orders button. Only you see the replies.

`/game list` your games · `/game status` your briefing · `/game board` the board, or a close-up · \
`/game report` a past turn · `/game replay` · `/odds` · `/map`
`/game draw`, `/game resign` and `/game cancel` end a game · `/rules` explains one

**Short of time?** `/game pause` asks for a pause. If you miss a deadline you get a grace period, then your \
saved orders run. With no deadlines, `/game claim` wins after seven silent days.
**Suspicious?** `/game verify` checks that dice and orders were not rigged, `/game export` lets you check for \
yourself, and `/game log` lists what umpires did.
`/game open` finds a game · `/leaderboard` · `/league`
`/game block` stops challenges · `/privacy` shows or deletes your data · moderators start at `/umpire setup`
-# The seals, keys and receipts in small print are for those checks. You can ignore them."""


def help_page() -> Notice:
    return Notice(_HELP)


def rules_page(hosted: Hosted, topic: str | None = None) -> Notice:
    about = hosted.rules.about
    topics = list(about.topics)
    topic = one_of("topic", topic, topics) if topic else topics[0]
    others = [
        Button(other.replace("-", " ").capitalize(), "rules", 0, value=index, kind=about.key)
        for index, other in enumerate(topics)
        if other != topic
    ]
    text = paragraphs(f"## {about.title}: {topic}\n{about.topics[topic]}", f"-# {about.credit}")
    return Notice(text, tuple(others))
