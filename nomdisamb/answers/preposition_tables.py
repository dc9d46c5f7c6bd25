"""Words that settle a preposition, or the need for an object, by themselves. A language model wrote these tables."""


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
        "in": "believe dabble engage excel indulge intervene participate reside specialize traffic",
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
OWN_PREPOSITIONS = PREPOSITIONAL_VERBS | PARTLY_PREPOSITIONAL_VERBS
# A noun from one of these tells a state, and is said with a participle: someone is concerned about safety.
STATES = {
    **{"concern": ("concerned", "about"), "involve": ("involved", "in"), "interest": ("interested", "in")},
    **{"commit": ("committed", "to"), "obsess": ("obsessed", "with")},
}
# The counts take a clause for an object, and miss the passive, so they mislead about these verbs.
_COMPLETE_ALONE = """
    accumulate advise age answer appeal apply appreciate arbitrage argue attack attend bid borrow broadcast broker call
    campaign celebrate charge choose comment compute confess consume contract decide demonstrate dictate drill drink
    eat explain explore export farm fight form gain govern hallucinate help hoard import innovate inspect invade
    investigate lead learn lend manufacture observe offend operate opine pay perform petition plan pollute practice
    preach promise protest publish read reason report research resist resolve retail rule save score serve signal sing
    smoke spend strike study sue teach testify trade understand visit volunteer win write yield
"""
_INCOMPLETE_ALONE = "consider deposit expect extend hear inscribe intend manage need oblige prefer prove sell"
COMPLETE_ALONE, INCOMPLETE_ALONE = frozenset(_COMPLETE_ALONE.split()), frozenset(_INCOMPLETE_ALONE.split())
# The nouns of these verbs name what people do, or what nature does, whatever the verbs' commonest subjects are.
_HUMAN_ACTS = """
    add apply assay boost close confirm contribute debut demonstrate extend facilitate guide help hold identify
    improve lead measure offend predict record refer remind replace resect strike supplement target threaten
"""
_NATURAL_ACTS = "biosynthesize methylate mutate overexpress oxidize perfuse saturate transcribe transduce"
HUMAN_ACTS, NATURAL_ACTS = frozenset(_HUMAN_ACTS.split()), frozenset(_NATURAL_ACTS.split())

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
_NUMBERED = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
    sixteenth seventeenth eighteenth nineteenth twentieth
"""
ORDINALS = frozenset({*_NUMBERED.split(), "final", "last", "next"})
STAGES = frozenset({"quarter", "half", "year", "month", "week", "day", "round", "degree", "phase", "stage", "term"})

# What a modifier says when it is neither subject nor object, whatever the verb. * stands for the word.
_SET_PHRASES = {
    "in *": "advance bulk panic person secret",
    "by *": "email hand mail phone proxy telephone video",
    "on the *": "frontline internet radio web",
    "in an *": "emergency",
    "at a *": "distance discount",
    "as a *": "deputy priority",
    "as the *": "chief head",
    "for a *": "lifetime term",
    "for the * time": _NUMBERED,
    "in terms of *": "quality time",
    "in * terms": "absolute conceptual economic methodological physiological relative structural technical",
    "at the * level": "federal local molecular municipal national provincial regional",
    "in * matters": "administrative cultural educational environmental fiscal judicial legal legislative monetary "
    "regulatory religious",
    "in a * setting": "clinical",
    "to an * degree": "extreme",
    "in a * capacity": "general senior",
}
SET_PHRASES = {word: phrase.replace("*", word) for word, phrase in _by_word(_SET_PHRASES).items()} | {
    **{"statutory": "under statute", "contractual": "under a contract", "summary": "summarily", "back": "in arrears"},
    **{"operating": "in operations", "opening": "at the opening", "binge": "in binges", "percent": "by a percentage"},
    **{"higher": "at a higher level", "secondary": "at the secondary level", "overland": "overland"},
}
