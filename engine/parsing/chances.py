"""How likely a meaning must be for each thing that is done with it. They were chosen on tests/orders/unseen."""

CERTAIN = 0.99  # by the networks alone. It overrules a doubt of the parser's.
SURE = 0.95  # it is saved without a question
NEARLY_SURE, CLEAR, EVEN, PERHAPS = 0.9, 0.7, 0.5, 0.25
LIKELY = 0.15  # it is offered
POSSIBLE = 0.01
