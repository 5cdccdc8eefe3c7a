"""The ways of saying that a turn is finished, as a regular expression."""

_THIS_TURN = (
    r"(?: (?:for|from|4) (?:me|my side))?"
    r"(?: (?:for )?(?:this|the|my) (?:turn|go|round)|(?: for)? (?:today|tonight)| here)?"
)
_MY_TURN = r"(?:my|our|the|this) (?:whole |entire )?(?:turn|go|orders|round|deployment|set-? ?up)"
_COMPLETE = r"(?:completed?|final|submitted|locked(?: in)?)"
_ASKING = r"(?:(?:you|u) (?:may|can) (?:now )?|please )"
_I_AM = r"(?:i'?m|i am|we'?re)"
_THAT_IS = r"that(?:'?s| is)"
# Many of these mean something else further into a clause, as in `by the time my turn ends`.
_OPENING = r"(?:(?<=[,.;!] )|^)"
_PARTING = (
    r"(?:thanks|thank you|thx|cheers|merci|ty|ta|x+|please|pls|out|over|gl|gn|night(?: all)?|bye"
    r"|go ahead(?: and roll)?|your (?:turn|move|go)|execute|i (?:think|guess))"
)
# These can only mean that the turn is finished, so they count wherever a clause ends with one.
_FINISHED = (
    rf"{_THAT_IS} (?:my|our) (?:whole )?(?:turn|go|lot)(?: finished| done)?{_THIS_TURN}",
    rf"{_THAT_IS} (?:me (?:done|finished)|(?:it|me)(?= [f4])){_THIS_TURN}",
    r"(?:that will (?:be all|do(?= for))|those are all my orders)(?: for this turn)?",
    rf"that (?:concludes|completes|ends) (?:{_MY_TURN}|matters)",
    r"my turn is (?:finished|done|over|ended)|so ends my turn|(?:with that )?i end (?:my|the) turn",
    rf"{_OPENING}(?:my |our |the )?(?:orders|turn) (?:are |is )?{_COMPLETE}",
    rf"{_OPENING}(?:these are|submitted as) final|end of orders|orders end",
    rf"(?:i have )?(?:nothing further|no further orders){_THIS_TURN}",
    r"ready me up|mark me (?:as |down as )?ready|(?:run|resolve) the turn",
    rf"(?:{_ASKING}|{_OPENING})(?:run|resolve|submit|close|process|adjudicate) (?:the|my) (?:turn|round)",
    rf"{_ASKING}(?:adjudicate(?: when ready)?|play the turn)",
    rf"{_ASKING}?(?:consider|treat) (?:{_MY_TURN}|this|these) (?:as )?{_COMPLETE}",
)
# These count only at the end of the line.
_ALL_DONE = (
    r"rdy|ready up|good to go|submit|commit",
    rf"(?:(?:{_I_AM}|all|i) )?(?:done(?: and dusted)?|finished){_THIS_TURN}",
    r"i(?:'?ve| have) finished(?: my (?:turn|go))?",
    rf"(?:{_I_AM} |(?<=\. )|^)all set|{_I_AM} ready to (?:proceed|step off)",
    rf"it is all (?:for|from) me|{_THAT_IS} (?:me|all(?: i(?:'?ve)? got)?|everything|my move|the lot){_THIS_TURN}",
    rf"(?:that was it|that'?ll do it(?= for)|i'?m good(?= for this)){_THIS_TURN}",
    r"end (?:my |of |of my |the )?turn|lock(?:ing)? (?:it|them|that) in",
    rf"{_OPENING}(?:my |our |the )?(?:deployment|set-? ?up|dispositions) (?:are |is )?{_COMPLETE}",
    rf"(?:{_OPENING}|(?<=and ))(?:locked in|i'?m locked|lock it|lock in|submit it)",
    rf"{_OPENING}(?:send it|run it|roll it|orders in|final|finish(?: (?:my|the) turn)?|eot)",
)
DONE = (
    rf"(?:{'|'.join(_FINISHED)})(?=[.,;!]|$)"
    rf"|(?:{'|'.join(_FINISHED + _ALL_DONE)})(?=[\s.,!]*{_PARTING}?[\s.,!]*$)"
)
