"""Verbs and nouns that settle a preposition by themselves. A language model wrote these tables."""


def _by_word(words: dict[str, str]) -> dict[str, str]:
    return {word.replace("_", " "): preposition for preposition, listed in words.items() for word in listed.split()}


# These verbs take their object only through the preposition.
PREPOSITIONAL_VERBS = _by_word(
    {
        "about": "complain gossip inquire joke speculate talk think wonder worry",
        "against": "discriminate rebel retaliate revolt",
        "as": "function",
        "at": "gaze glance laugh look smile stare",
        "for": "account apologize audition bargain campaign care compete crave forage hope long opt pray qualify shop "
        "strive struggle vouch wait wish yearn",
        "from": "abstain depart deviate differ diverge emigrate graduate refrain resign result retire secede stem",
        "in": "believe engage excel indulge intervene participate reside specialize traffic",
        "of": "conceive consist disapprove dispose dream",
        "on": "capitalize comment crack_down default depend dwell embark encroach experiment infringe insist intrude "
        "lecture meditate prey rely remark spy trespass",
        "over": "preside reign",
        "to": "accede adhere allude amount aspire assent belong cater conform consent correspond listen migrate object "
        "react refer reply resort respond revert subscribe succumb",
        "with": "affiliate ally coincide collaborate collide comply concur cooperate cope deal disagree empathize "
        "interact interfere sympathize tamper",
    }
)
# A clause with one of these is unfinished without that object.
UNFINISHED_VERBS = frozenset({"adhere", "belong", "consist", "depend", "dispose", "refer", "rely", "resort"})
# These take some objects directly and others through the preposition: invest money, invest in housing.
PARTLY_PREPOSITIONAL_VERBS = _by_word(
    {
        "against": "defend guard immunize insure protect vaccinate",
        "for": "advocate apply ask bid call compensate lobby petition prepare search substitute vote",
        "from": "benefit escape profit recover suffer",
        "in": "enroll instruct invest train",
        "of": "accuse convict deprive notify suspect",
        "on": "advise agree concentrate decide focus reflect rule spend",
        "to": "adapt addict appeal commit contribute expose relate speak travel",
        "with": "associate charge consult contaminate equip infect negotiate pollute threaten",
    }
)

# These say when with no preposition.
DEICTIC_TIMES = frozenset({"yesterday", "today", "tomorrow", "tonight", "overnight"})
TIMES = dict.fromkeys(DEICTIC_TIMES, "") | _by_word(
    {
        "at": "christmas dawn dusk easter midday midnight night nighttime noon weekend year-end",
        "on": "monday tuesday wednesday thursday friday saturday sunday weekday",
        "in": "january february march april may june july august september october november december morning "
        "afternoon evening spring summer autumn fall winter century quarter",
    }
)

# An amount is the extent of these verbs: grow by 5%.
_SCALAR_VERBS = """
    advance appreciate boost change climb contract cut decline decrease depreciate devalue dip drop expand fall gain
    grow hike improve increase jump lower plunge raise rebound reduce rise shrink slump surge
"""
SCALAR_VERBS = frozenset({*_SCALAR_VERBS.split(), "pick up", "tick up"})
_AMOUNTS = """
    % percent pct cent point dollar dlr euro pound yen hundred thousand million mln billion trillion fold third half
"""
AMOUNTS = frozenset(_AMOUNTS.split())
