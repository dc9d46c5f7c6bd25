"""What spelling and WordNet get wrong about the verb behind a noun. A language model wrote these tables.

A pair is noun:verb, with _ for a space.
"""

# Old vowel changes, French stems, pairs from different roots, and nouns whose spelling suggests the wrong verb.
_ACTS = """
    abstinence:abstain abundance:abound advice:advise applause:applaud ascent:ascend bath:bathe behavior:behave
    belief:believe bequest:bequeath birth:bear breath:breathe choice:choose comparison:compare complaint:complain
    conquest:conquer constraint:constrain death:die deceit:deceive descent:descend destruction:destroy flight:fly
    gift:give grief:grieve hatred:hate knowledge:know laughter:laugh life:live loss:lose pursuit:pursue proof:prove
    receipt:receive recognition:recognize restraint:restrain sale:sell shot:shoot sight:see song:sing speech:speak
    success:succeed theft:steal thought:think threat:threaten ad:advertise analogy:analogize apology:apologize
    baptism:baptize burglary:burglarize certificate:certify cessation:cease communique:communicate conformity:conform
    criticism:criticize diminution:diminish empathy:empathize entreaty:entreat exam:examine expenditure:spend
    fantasy:fantasize forgiveness:forgive habitation:inhabit herniation:herniate hypothesis:hypothesize
    indemnity:indemnify lawsuit:sue metabolism:metabolize monopoly:monopolize narrative:narrate notice:notify
    obligation:oblige patronage:patronize penalty:penalize plagiarism:plagiarize plea:plead preparedness:prepare
    priority:prioritize prophecy:prophesy prosperity:prosper recursion:recurse reentry:reenter regression:regress
    remediation:remediate revolution:revolt scrutiny:scrutinize subsidy:subsidize summary:summarize sympathy:sympathize
    testimony:testify thanks:thank theory:theorize vandalism:vandalize variability:vary vengeance:avenge union:unite
    antagonism:antagonize initiative:initiate origin:originate philosophy:philosophize ingression:ingress
    stimulus:stimulate summons:summon symbol:symbolize tremor:tremble
"""
_SAME_FORM = """
    accent biopsy blog caucus census class co-author code crosslink deadlock increment drift e-mail gas inventory layer
    minister mortgage podcast position refinance remix section sign station style tender vacation vent
"""
_AGENTS = """
    thief:steal aide:aid chairman:chair antagonist:antagonize beneficiary:benefit colonist:colonize critic:criticize
    curator:curate heir:inherit lessor:lease patron:patronize practitioner:practice representative:represent
    rotor:rotate signatory:sign specialist:specialize theorist:theorize
"""
_PATIENTS = "captive:capture lessee:lease"
_PHRASAL = """
    cutoff:cut_off efflux:flow_out influx:flow_in onset:set_in shortfall:fall_short
"""

LISTED_VERBS = {
    noun: (verb.replace("_", " ") or noun, kind)
    for kind, pairs in {
        "suffixed": _ACTS,
        "zero": _SAME_FORM,
        "gerund": "cleansing:cleanse",
        "agent": _AGENTS,
        "patient": _PATIENTS,
        "phrasal": _PHRASAL,
    }.items()
    for noun, _, verb in (pair.partition(":") for pair in pairs.split())
}

# They look like a verb's nouns, and some once were, but no speaker of today connects the two.
_NO_VERB = """
    one war adolescence advisory armor aversion basal battleship boundary breadth calculus career causal championship
    circuitry coalition committee compassion competence competency complexion confidence constellation counter-terrorism
    counterterrorism courtship creature current danger destiny dinner dominion electorate emergency emotion expanse
    final fixture flagship foliage footage forestry fruition furniture goal health homage imagery importance incursion
    integral jewelry joint judiciary lesion liner lineage lottery luggage machinery malignancy malnutrition
    microenvironment misdemeanor mission mistrial notion nursery nutrition orbital ordinance passion pavement percussion
    portion postage postconviction preposition primacy probation procedure profession prose pyramidal rationale recourse
    repercussion reprisal resilience resiliency resultant ribosomal roller session slavery spaceship stance stature
    stricture subcommittee subpopulation superannuation suspense telehealth television temperature tense tension thesis
    tradition truth urgency version vocation warship adolescent antecedent archer batter bumper bunker butter communist
    copper counter cruiser decedent dentist detergent drawer equator exponent feller fluorescent folder fortress
    grandparent hyper incandescent laser linear linebacker liver locomotor minor mistress monolayer motor motorist
    multiplayer parent pastor planar plantar poker porter precedent premier premotor pursuant razor regent semiconductor
    senator sewer shutter sticker supper tanker tensor thriller tier toddler tower tractor trailer treasurer waiter
    warrior being bodyguard ceiling drawback footing income lading neighboring offspring outcome overarching overhead
    overview rebirth seedling sibling sporting wellbeing well-being downstream microcode multipoint nonunion archival
    biomarker docstring e-book functional internal multicenter multiverse nanoscale nonfarm non-profit nonprofit
    photoreceptor precision presentence subgroup subscale subtype under acute antibody blue brown bulk cerevisiae coli
    diastolic down fair hitherto homelessness invertebrate key low lymphocyte major multivariate off out prime purple
    second short single thereto thoracic yellow zero
"""
NO_VERB = frozenset(_NO_VERB.split())

# Verbs that a noun has besides its first.
_OTHER_VERBS = """
    class:classify commission:commission deduction:deduce effect:affect expense:spend flight:flee
    implication:implicate notice:notice pressure:pressure,pressurize provision:provision reference:reference
    revolution:revolve salvation:salvage service:service sight:sight sign:signify solution:dissolve tender:tend
    trial:test vacation:vacate
"""
OTHER_VERBS = {noun: tuple(verbs.split(",")) for noun, verbs in (pair.split(":") for pair in _OTHER_VERBS.split())}
