"""Nouns whose article or number the counts do not tell. A language model wrote these tables."""

_MASS = """
    access advice aid aids air alcohol art aviation baseball blood business capacity capital cargo cash
    coal compensation content copyright credit crime data debt defense demand design diabetes diet education email
    employment energy equipment equity exercise fiction finance fire food football fraud freight fuel furniture grain
    growth hair hardware history housing income information infrastructure insulin insurance iron labor land language
    law life mail mass membership memory metal money motion music news noise nutrition oil opinion output pain paper
    performance plasma policy power pressure property protection quality radar radio rail research resolution revenue
    rock science security serum sex size sleep software soil sound space society speech speed sperm sport stress
    technology television therapy time trade traffic training transport travel treatment video vision volume war
    waste water weight wildlife wind wine wood work tax
"""
# A compound with one of these speaks of the only one, or of the one in question.
_DEFINITE = """
    academy administration agency army assembly atmosphere audience base baseline bladder board body border
    bowel brain budget cabinet chest church city clergy climate coalition coast college commission
    committee community company constitution core council country county court defendant deficit department district
    earth economy enemy environment estate face family floor future genome globe government ground head heart
    industry internet jury king league legislature liver market media military mind moon nation navy neck
    ocean parliament party past plaintiff police pope population president press public queen sea sector skin sky spine
    state stomach sun surface system team union universe web weather workforce workplace world
"""
_PLURAL_IN_SENSE = "cattle clergy livestock media people personnel police poultry staff"
# Names that end in one of these take "the": the Supreme Court, the Commission.
_INSTITUTIONS = """
    academy act administration agency alliance amendment army assembly association authority bill board bureau cabinet
    church circuit clause coalition code commission committee commonwealth conference constitution convention council
    court department district empire federation force foundation fund government governor guard house institute king
    kingdom league legislature minister ministry nations navy office organization party pope president program queen
    republic reserve secretary senate service states treasury treaty tribunal union
"""
_NAMES_WITH_THE = """
    aca arctic atlantic bahamas balkans baltic bbc caribbean cdc cfpb cftc cia dea dod doe doj ec ecb eec eeoc epa eu
    faa fbi fcc fda fdic fed ftc gao gop himalayas iaea icc imf irs kremlin nba netherlands nfl nhs nih nlrb nrc nsa
    oecd pacific pentagon philippines plo sahara sba sec taliban uk un us usa usda ussr va vatican who wto
"""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


MASS, DEFINITE, PLURAL_IN_SENSE = _words(_MASS), _words(_DEFINITE), _words(_PLURAL_IN_SENSE)
INSTITUTIONS, NAMES_WITH_THE = _words(_INSTITUTIONS), _words(_NAMES_WITH_THE)
# They are plural in form, and name one thing.
SINGULAR_NAMES = ("United States", "United Nations", "Netherlands", "Philippines")

# Each pronoun's forms as subject and as object, and whether the verb goes without -s.
PRONOUNS = {
    word: forms
    for words, forms in {
        "i me my": ("I", "me", True),
        "you your": ("you", "you", True),
        "he him his": ("he", "him", False),
        "she her": ("she", "her", False),
        "it its": ("it", "it", False),
        "we us our": ("we", "us", True),
        "they them their": ("they", "them", True),
        "whose who whom": ("someone", "someone", False),
        "which": ("something", "something", False),
    }.items()
    for word in words.split()
}

# What to say for adjectives that have no adverb in -ly, or whose adverb has drifted from them.
ADVERBIALS = {
    **{"net": "on balance", "gross": "in total", "total": "in total", "overall": "overall", "average": "on average"},
    **{"overseas": "overseas", "foreign": "abroad", "online": "online", "offshore": "offshore", "future": "in future"},
    **{"long-term": "in the long term", "short-term": "in the short term", "worldwide": "worldwide"},
    **{"nationwide": "nationwide", "real": "in real terms", "military": "militarily", "public": "publicly"},
}
