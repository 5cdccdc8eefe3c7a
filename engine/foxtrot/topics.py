"""The pages of /rules. Each fits in one message."""

from engine.foxtrot.scenario.library import SCENARIOS

TOPICS = {
    "overview": """\
You command 24 hovertanks, in up to five platoons named A to E.
1. **Set up** in secret, within six hexes of your edge. Blue has the west and Red the east.
2. Each turn, **give each platoon a secret order**: where to go, how fast, in what formation, and what \
to do on meeting the enemy.
3. When both sides are ready, the orders are unveiled and **everyone moves at once**.
4. Tanks within 4 hexes **fight**: each rolls a d10, and the lower is destroyed.

Craters block both movement and fire. The scenario says how to win.""",
    "set-up": """\
Split 24 tanks into one to five platoons, in the six columns nearest your edge. No platoon may have a \
gap wider than one hex.
• Take a ready-made deployment: `balanced`, `spearhead` or `pincer`.
• Or give size, hex and formation: `A: 6 at 0405 in line`
• Or list the hexes: `B: 0410 0411 0412`
• `remove B` takes a platoon back.

A hex is its column then its row. Both set-ups are shown together.""",
    "orders": """\
One order for each platoon, with its parts in any order:
`A: 0804 tactical line engage`
• **Target:** a hex, `hold`, or the scenario's objective: `hill`, `flag`, `enemy cp`, `own cp`, `exit`
• **Speed:** `tactical` (4 hexes) or `strategic` (8)
• **Formation:** `line`, `column` or `box`
• **Combat parameter:** `engage`, `halt and engage`, `return fire`, `halt and return fire` or `evade`
• **Waypoints and facing:** `A hill via 1005`, `A 0909 line facing east`

A part left out stays as it was, and a platoon with no order carries on. `all hold` and `A and B: hill` \
order several at once.""",
    "movement": """\
A turn is eight moves. A strategic platoon takes all eight, and a tactical one every second move.
• **Line** is abreast, **column** is single file and **box** is a block. Formation gives no bonus: it \
decides who gets into range.
• Platoons find their own way round craters, and may slow down to get into formation.
• Friends pass through each other, and queue at a one-hex gap. Enemies block the way.
• A platoon **left split by its losses** takes no order next turn, and closes its gaps instead.""",
    "combat": """\
Range is 4 hexes, and craters block fire. The nearest enemies pair off and spare tanks join in. All roll a d10; the \
side with the lower best total loses its lead tank. A tie destroys nobody.
A tank can start or join only one fight a turn. **But it rolls every time that it is fired on, and can \
win**, so one tank may destroy several (rule 5.5).
• **Engage at Will:** fires on anyone and keeps moving. +0
• **Halt and Engage:** fires on anyone and stops. +1
• **Return Fire:** fires only on its attackers and keeps moving. +0
• **Halt and Return Fire:** fires only on its attackers and stops. +1
• **Evade Engagement:** never destroys anyone and keeps moving. +3

At strategic speed the first four are at -2 and must stop to fire; evading is at +1. A platoon that \
holds counts as tactical.""",
    "scenarios": "\n".join(f"• **{scenario.title}:** {scenario.goal}" for scenario in SCENARIOS.values())
    + "\n\nIn Breakthrough every survivor must leave, and there must be enough of them: the game's card says how many. "
    "Otherwise a side with no tanks left loses. If a turn limit runs out, Red wins Assault and Breakthrough; "
    "elsewhere the higher score wins, then more tanks, then the tank nearest the centre. "
    "`/scenario` shows these and more.",
    "fog": """\
`/game new fog:True` plays any scenario double-blind. This is our addition to the game.
• You **see** an enemy tank that is within 8 hexes of one of yours, unless a crater is in the way. Ground that you \
can't see is shaded.
• A tank that you see is a **contact**, marked `?`. You are not told its platoon or its order.
• One that you lose sight of leaves a **marker** with the turn, until you see that hex empty.
• You are told your own fights, with all their dice. Both sides know the score, the losses and where the flags are.
• Platoons steer round only the enemies that you see.

The thread sees no tanks until the game ends. Then it gets a film of what really happened.""",
    "scenario-files": """\
An umpire adds a scenario with `/scenario file:`. `/scenario name:` gives any as a file to start from. Its keys:
• **At the top:** `title`, `about`, `map` or `ground`, `turn_limit`, `at_limit` (score, blue or red), `points_to_win`
• `[rules]`: `fog`, `sight`, `range`, `tactical`, `strategic`
• `[blue]` and `[red]`: `tanks`, `deploy = ["0101-0621"]`, `post`, `briefing`
• `[[red.reinforcements]]`: `turn`, `tanks`, `at`
• `[[objective]]`: `side` (blue, red or both) and a `kind`:
  `hold` scores each turn: `name`, `at`, `points`
  `capture` wins at once: `name`, `at`
  `carry` must be brought home: `name`, `at`, `to`, `by` (tank or platoon)
  `exit` is a way off the map: `edge`, `count`, `every_survivor`""",
}
