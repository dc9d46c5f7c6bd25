"""What WordNet lacks or gets wrong about the noun behind an adjective. A language model wrote these tables.

A pair is adjective:noun, with _ for a space. The noun is the one that the adjective stands for as an argument.
"""

_NOUNS = """
    academic:academic adrenal:adrenal_gland aeronautical:aircraft anglican:anglican aromatic:aroma
    articular:joint athletic:athlete autobiographical:autobiography bacterial:bacterium baltic:baltic bosnian:bosnia
    bovine:cattle british:britain buddhist:buddhist burmese:burma byzantine:byzantium caloric:calorie
    cardiovascular:cardiovascular_system carolingian:carolingian catholic:catholic cervical:cervix christian:christian
    colorectal:bowel confucian:confucian coronary:coronary_artery corinthian:corinth cutaneous:skin
    czech:czech demographic:population dermal:skin ecological:ecosystem epidermal:epidermis evangelical:evangelical
    fascist:fascist femoral:femur fraternal:brother fundamentalist:fundamentalist genetic:gene germanic:german
    heavenly:heaven hindu:hindu human:human hellenic:greece immune:immune_system ionian:ionia islamic:islam
    ivorian:ivory_coast juvenile:juvenile lingual:tongue mammalian:mammal mammary:breast managerial:manager
    marxist:marxist mauritanian:mauritania military:military muslim:muslim nazi:nazi neural:neuron
    optical:light parabolic:parabola pharmaceutical:drug phoenician:phoenicia protestant:protestant
    retroviral:retrovirus salvadoran:el_salvador scientific:science siamese:siam slavic:slav spousal:spouse
    thymic:thymus tunisian:tunisia vascular:blood_vessel victorian:victorian zionist:zionist zoological:zoology
    aerial:air ancestral:ancestor aquatic:water assyrian:assyria balkan:balkans caribbean:caribbean cochlear:cochlea
    embryonic:embryo endosomal:endosome etruscan:etruscan federal:federal_government fecal:feces flagellar:flagellum
    global:world hepatic:liver hispanic:hispanic judicial:court larval:larva maternal:mother
    monastic:monastery mucosal:mucosa placental:placenta political:politics regulatory:regulator residential:home
    stellar:star tubular:tubule vacuolar:vacuole
"""
NOUNS = {word: noun.replace("_", " ") for word, noun in (pair.split(":") for pair in _NOUNS.split())}

# They say how or of what kind, and the noun that they once came from is never the argument.
_NO_NOUN = """
    abelian aesthetic amphibious analytic angular anthropogenic arched aversive axiomatic basilar bayesian
    benevolent binary bipolar bivalent bivariate bladed boolean broadband canonical cartesian categorical celiac chiral
    circadian classical comic comparative confrontational cretaceous cyclic daily deductive differentiable digital
    dogmatic draconian ectopic electronic elemental empiric endogenous eponymous euclidean exponential facultative
    fermentable formalized frontal futuristic gaussian gothic harmonic historic humane humoral hydroxy iconic
    idealistic idiopathic igneous incestuous inductive instrumental interdisciplinary interlocutory kinetic latin
    longitudinal medial medieval metastable meteoric methylated metric molar monthly monumental mosaic multilevel
    nominal nonfinancial normative numeral nutritious ordinal organic orthodox parenteral parochial pedal perceptive
    phenomenal photovoltaic platonic preclinical proverbial quadratic quarterly quintessential radial recessive rental
    resistive responsive sapiens scalar seminal sustainable sympathetic tabular technical temperamental titular
    topical torrential undescended unitary
"""
NO_NOUN = frozenset(_NO_NOUN.split())
