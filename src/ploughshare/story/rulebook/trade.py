"""What the rulebook and the trade panel both say."""

from ploughshare.rules import ColonyRules
from ploughshare.rules.checks.circles import Circle
from ploughshare.story.text.grammar import listed
from ploughshare.story.text.names import goods_listed
from ploughshare.story.text.words import deal_words


def circle_words(rules: ColonyRules, circle: Circle) -> str:
    trades = listed([deal_words(rules, deal, lots) for deal, lots in circle.lots.items()])
    return (
        f"The rates allow a circle of trades that gains {goods_listed(rules, circle.gain)} "
        f"each time round: {trades}. Nothing forbids it, but the steward leaves it alone."
    )
