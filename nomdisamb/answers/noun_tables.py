"""Nouns whose article or number the counts do not tell. A language model wrote these tables."""

_MASS = """
    access advice aid aids air alcohol art aviation baseball birth blood business capacity capital cargo cash coal
    compensation content copyright counsel credit crime data debt defense demand design diabetes diet education email
    employment energy equipment equity exercise fiction finance fire food football fraud freight fuel furniture grain
    growth hair hardware history housing income information infrastructure insulin insurance interest iron labor land
    language law life mail marrow mass medicine membership memory metal money motion music news noise nutrition oil
    opinion output pain paper performance placenta plasma policy power pressure property protection quality radar radio
    rail research resolution revenue rock saliva science security serum sex size sleep society software soil sound space
    speech speed sperm sport stress tax technology television therapy time tissue trade traffic training transport
    travel treatment urine video vision volume war waste water weight wildlife wind wine wood work
"""
# A compound with one of these speaks of the only one, or of the one in question.
_DEFINITE = """
    administration army atmosphere audience baseline bladder board body border bowel brain budget cabinet chest clergy
    climate coalition coast commission committee community constitution core council country county court day defendant
    deficit department district earth economy enemy environment face floor future genome globe government ground head
    heart industry internet jury king league legislature liver majority market media military mind month moon nation
    navy neck ocean parliament party past plaintiff police pope population president press public queen sea sector skin
    sky spine state stomach sun surface system team universe weather week web workforce workplace world year
"""
# One of these acts, though many may be acted on: the city approves, but someone plans cities.
_DEFINITE_AS_SUBJECT = "academy agency assembly association church city college company family firm school union"
_PLURAL_IN_SENSE = "cattle clergy livestock media people personnel police poultry staff"
# Names that end in one of these take "the": the Supreme Court, the Commission.
_INSTITUTIONS = """
    academy act administration agency alliance amendment army assembly association authority bill board bureau cabinet
    church center circuit clause coalition coast code commission committee commonwealth conference constitution
    convention council court department district east empire federation force foundation fund government governor guard
    hemisphere house institute king kingdom league legislature minister ministry nations navy office organization
    parliament party pope president program queen republic reserve secretary senate service states testament treasury
    treaty tribunal union
"""
_NAMES_WITH_THE = """
    aca arctic atlantic bahamas balkans baltic bbc caribbean cdc cfpb cftc cia dea dod doe doj ec ecb eec eeoc epa eu
    faa fbi fcc fda fdic fed ftc gao gop himalayas iaea icc imf irs internet kremlin maldives nba netherlands nfl nhs
    nih nlrb nrc nsa oecd pacific pentagon philippines plo sahara sba sec taliban uk un us usa usda ussr va vatican who
    wto
"""

MASS, DEFINITE = frozenset(_MASS.split()), frozenset(_DEFINITE.split())
DEFINITE_AS_SUBJECT, PLURAL_IN_SENSE = frozenset(_DEFINITE_AS_SUBJECT.split()), frozenset(_PLURAL_IN_SENSE.split())
INSTITUTIONS, NAMES_WITH_THE = frozenset(_INSTITUTIONS.split()), frozenset(_NAMES_WITH_THE.split())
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
    **{"nationwide": "nationwide", "real": "in real terms", "military": "militarily", "human": "for humans"},
    **{"short": "briefly", "long": "at length", "high": "to a high degree", "low": "to a low degree", "late": "late"},
    **{"large": "on a large scale", "major": "on a large scale", "small": "on a small scale", "mass": "en masse"},
}
