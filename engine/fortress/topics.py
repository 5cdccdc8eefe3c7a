"""The short pages of /rules, which each fit in one message, and the full rules."""

from engine.fortress.components import CARDS, UNITS
from engine.fortress.wording import card_text
from engine.protocol import Chapter
from engine.rulebook import chapters_in

*_CHAPTERS, _DECK, _TO_THE_LETTER = chapters_in("fortress-rules.md")
RULEBOOK = (
    *_CHAPTERS,
    # The page ends with a table of the cards. They get a chapter of their own, so that each can be looked up.
    Chapter(_DECK.title, {number: text.partition("\n")[0] for number, text in _DECK.entries.items()}),
    _TO_THE_LETTER,
    Chapter("Every card", {f"Card {n}, {card.title}": card_text(card, "rebel") for n, card in CARDS.items()}),
)

_UNITS = "\n".join(
    f"• **{kind.capitalize()}:** {unit.unit_class}, d{unit.die}"
    + (f" (d{unit.die_alone} alone)" if unit.die_alone else "")
    + f", moves {unit.moves[0]} then {unit.moves[1]}"
    for kind, unit in UNITS.items()
)

TOPICS = {
    "overview": """\
Rebels rise against the government across the United States, and the sides take turns.
• **The rebel** starts with ten partisans and grows by playing cards, which come from taking cities. It \
wins by holding 18 of the 30 cities through a government turn.
• **The government** starts with everything else, and brings in up to eight units a turn \
from a reserve of 56. It wins if the \
rebel ends its second or any later turn with two cities or fewer (one, with `scenario:balanced`).
• From turn 13 both goals come a city nearer each turn, so the game always ends. `scenario:short` lasts 7 turns.

On your turn, send orders in any order and press Ready. If there are battles, you see the dice and then \
get a second move. You never have to wait for the defender.""",
    "orders": """\
`move 1 bomber from Dallas to Houston`
`attack Denver with 2 hovertanks from Pueblo`, and add `maximum firepower` if you want it
`reinforce 2 infantry in Y1`
`play 8`, or `play 8 in Tulsa`, or `play all`
`strike`
`go covert in Boise`, `go open in Boise`
`hunt in Boise with 1 special operations from Elko`
`then move …` waits until after the battles
`advance 1 hovertank` or `nobody advances`, after an attack
`remove 3` takes out line 3, and `undo` the last change

Places can be names, the codes on a close-up, or the start of a name, like `minn` or `san fran`. \
Modes change before anything moves. Moving into enemy territory \
declares it for you.""",
    "units": f"""\
{_UNITS}

Each unit has a first move before the battles and a second after them. \
Ground units keep to friendly spaces until the second, \
when they can enter empty or cleared enemy ones and capture them. \
Air units fly over anything. A space holds five of your units.""",
    "combat": """\
A battle is one exchange of fire, one die a unit, and attackers fire from next door.
• The defender fires first, and results apply at once. Partisans and special operations fire before \
that against conventional units, unless blue infantry are present.
• **5 or more kills.** Attackers need 6 against a city or mountain, unless they have foot, mechanized and air together.
• **A 1** by a defender makes an attacker disengage; by an attacker, it forces a defender back, \
and kills one with nowhere to go.
• **Maximum firepower** makes green dice a size bigger, but gives the rebel a card. So does every 8, 10 \
or 12 that a green unit rolls.""",
    "cards": """\
Cards place units or destroy enemy ones. Keep them as long as you like, and play any number on your turn.
• Each side gains a card for each city it takes.
• Partisans come from the rebel's stock. Every other unit comes from the **dead pile**, which both \
sides share, so those cards are weak early on.
• The government rebuilds lost blue infantry or special operations in place of partisans.
• Units go in your own territories, or in empty enemy ones that are not cities, which you then hold.
• **Strike:** once a turn the rebel, holding a card, may roll a d6. 1 gains two cards, 2 gains one, 5 \
loses one, 6 loses two.""",
    "supply": """\
At the end of your turn you lose each unit that cannot trace a line of friendly spaces: green units to \
a government city or zone, blue infantry to a government city, rebel conventional units to a rebel \
city. Partisans and special operations need no supply.

Those two can also be **covert**. A covert unit goes through any territory, holds nothing, cannot attack, and can be \
attacked only by special operations. Enemy supply cannot pass through it.

The 18 **zones** off the coasts and the Mexican border are where green units arrive. From one, a government unit \
can jump to any zone of another colour that is free of rebels. Rebel supply cannot pass through them.""",
    "standing-orders": """\
Your choices in battle are made beforehand, in secret, so that nobody waits for you. Change them at any time.
`target helicopters, mobile first`: which unit to hit, where the rules leave a choice. Otherwise the strongest.
`retreat toward Denver`: where to fall back. Otherwise to supply, then a city, then friends.
`defend with maximum firepower in cities`, or `always`, or `never`: government only. Otherwise never.
`retreat toward Laredo when Houston is attacked`: any of these can name one territory.
`second move automatic`: the drafted second move runs without waiting for you.
`target default` and `retreat default` put things back.""",
}
