import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb import Counts, annotate
from nomdisamb.answers.paraphrase import Filler, Paraphraser
from nomdisamb.labels import CONSTRUCTIONS, RELATIONS
from nomdisamb.lexicon import Lexicon


@pytest.fixture(scope="module")
def clause():
    return Paraphraser(Lexicon.shipped(), Counts.load()).clause


def subject(text, *more):
    return Filler(text, "subject", *more)


def object_(text, *more):
    return Filler(text, "object", *more)


def other(text, *more):
    return Filler(text, "other", *more)


@pytest.mark.parametrize(
    ("filler", "verb", "expected"),
    [
        (subject("police"), "investigate", "the police investigate"),
        (subject("child"), "behave", "children behave"),
        (subject("woman"), "vote", "women vote"),
        (subject("government"), "deny", "the government denies something"),
        (subject("troop"), "withdraw", "troops withdraw"),
        (subject("city"), "approve", "the city approves something"),
        (object_("city"), "plan", "someone plans cities"),
        (object_("waste"), "collect", "someone collects waste"),
        (object_("car"), "love", "someone loves cars"),
        (object_("cafe\u0301"), "own", "someone owns cafés"),
        (object_("labour"), "supply", "someone supplies labour"),
        (object_("physics"), "teach", "someone teaches physics"),
        (object_("earnings"), "state", "someone states earnings"),
        (object_("credit-card"), "use", "someone uses credit cards"),
        (object_("waste and bottle"), "remove", "someone removes waste and bottles"),
        (object_("self"), "manage", "someone manages themselves"),
        (object_(""), "collect", "someone collects something"),
        (object_("waste", "compound", "of"), "dispose", "someone disposes of waste"),
    ],
)
def test_a_common_noun_gets_an_article_and_a_number(clause, filler, verb, expected):
    assert clause(verb, [filler]) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("IBM", "IBM decides"),
        ("Apple", "Apple decides"),
        ("WHO", "the WHO decides"),
        ("Supreme Court", "the Supreme Court decides"),
        ("New York", "New York decides"),
        ("United States", "the United States decides"),
        ("Food and Drug Administration", "the Food and Drug Administration decides"),
        ("NGOs", "NGOs decide"),
        ("Cossack", "Cossacks decide"),
    ],
)
def test_names(clause, name, expected):
    assert clause("decide", [subject(name)]) == expected


@pytest.mark.parametrize(
    ("filler", "verb", "expected"),
    [
        (subject("parental", "adjective"), "refuse", "parents refuse"),
        (subject("American", "adjective"), "invade", "America invades"),
        (subject("European", "adjective"), "settle", "Europeans settle"),
        (subject("Chinese", "adjective"), "migrate", "the Chinese migrate"),
        (subject("federal", "adjective"), "spend", "the federal government spends"),
        (object_("cardiac", "adjective"), "massage", "someone massages the heart"),
        (object_("economic", "adjective"), "impact", "something impacts the economy"),
        (other("genetic", "adjective"), "engineer", "someone engineers something genetically"),
        (other("constitutional", "adjective", "under"), "rule", "someone rules under the constitution"),
        (other("net", "adjective", "in"), "export", "someone exports on balance"),
        (other("Asian", "adjective", "from"), "descend", "someone descends from Asia"),
    ],
)
def test_adjectives(clause, filler, verb, expected):
    assert clause(verb, [filler]) == expected


@pytest.mark.parametrize(
    ("filler", "verb", "expected"),
    [
        (other("night", "compound", "at"), "fly", "someone flies at night"),
        (other("weekend", "compound", "at"), "shop", "someone shops at the weekend"),
        (other("two-year", "compound", "for"), "work", "someone works for two years"),
        (other("bicycle", "compound", "by"), "tour", "someone tours by bicycle"),
        (other("child", "compound", "as"), "act", "someone acts as a child"),
        (other("5%", "of", "by"), "grow", "something grows by 5%"),
        (other("Last year", "possessive", "in"), "vote", "someone votes last year"),
        (other("yesterday", "preposition", "since"), "work", "someone works since yesterday"),
        (other("lake", "preposition", "into", "the"), "flow in", "something flows into the lake"),
    ],
)
def test_times_means_and_amounts(clause, filler, verb, expected):
    assert clause(verb, [filler]) == expected


@pytest.mark.parametrize(
    ("verb", "fillers", "expected"),
    [
        ("destroy", [subject("Rome", "possessive"), object_("Carthage", "of")], "Rome destroys Carthage"),
        ("approve", [subject("FDA"), object_("drug")], "the FDA approves drugs"),
        ("inhibit", [object_("COX-1"), subject("aspirin", "by")], "aspirin inhibits COX-1"),
        ("fall", [subject("city", "possessive", "", "The")], "the city falls"),
        ("fight", [subject("Rome and Carthage", "of", "", "", False)], "Rome and Carthage fight"),
        ("rise", [subject("price of oil and gas", "preposition", "", "the")], "the price of oil and gas rises"),
        ("increase", [subject("prices of oil", "preposition")], "prices of oil increase"),
        ("protest", [subject("Workers", "possessive")], "workers protest"),
        ("visit", [subject("Hall", "possessive"), object_("Iraq", "preposition")], "Hall visits Iraq"),
        ("refuse", [subject("His", "possessive")], "he refuses"),
        ("guess", [subject("my", "possessive")], "I guess"),
        ("invade", [subject("US", "possessive", "", "the"), object_("it", "of")], "the US invades it"),
        ("take over", [object_("its", "possessive"), subject("IBM", "by")], "IBM takes it over"),
        (
            "invest",
            [other("1990", "preposition", "in"), object_("Brazil", "preposition", "in"), subject("bank")],
            "banks invest in Brazil in 1990",
        ),
    ],
)
def test_phrases_keep_their_own_words_and_the_verb_agrees(clause, verb, fillers, expected):
    assert clause(verb, fillers) == expected


@pytest.mark.parametrize(
    ("verb", "fillers", "expected"),
    [
        ("announce", [other("yesterday", "possessive")], "someone announces something yesterday"),
        ("arrest", [subject("police")], "the police arrest someone"),
        ("refuse", [subject("his", "possessive")], "he refuses"),
        ("arrive", [subject("train")], "trains arrive"),
        ("rely", [subject("their", "possessive")], "they rely on something"),
        ("activate", [object_("T cell")], "something activates T cells"),
        ("test", [object_("blood")], "someone tests blood"),
    ],
)
def test_empty_slots(clause, verb, fillers, expected):
    assert clause(verb, fillers) == expected


@pytest.mark.parametrize(
    ("verb", "filler", "expected"),
    [
        ("sell", other("August", "compound", "in"), "someone sells something in August"),
        ("sell off", other("afternoon", "compound", "in"), "someone sells something off in the afternoon"),
        ("need", subject("client"), "clients need something"),
        ("demonstrate", subject("student"), "students demonstrate"),
        ("form", subject("ice"), "ice forms"),
        ("gain", other("10 percent", "compound", "by"), "someone gains by 10 percent"),
        ("attend", other("event", "preposition", "at", "the"), "someone attends at the event"),
        ("concern", other("safety", "preposition", "about"), "someone is concerned about safety"),
        ("commit", subject("my", "possessive"), "I am committed"),
        ("involve", subject("parent"), "parents are involved"),
    ],
)
def test_only_a_verb_that_needs_an_object_gets_one(clause, verb, filler, expected):
    assert clause(verb, [filler]) == expected


@pytest.mark.parametrize(
    ("verb", "modifier", "guess", "expected"),
    [
        ("loan", "consumer", "to", "to consumers"),
        ("arrest", "immigration", "", "in connection with immigration"),
        ("treat", "antibody", "with", "with antibodies"),
        ("suspend", "two-week", "in", "for two weeks"),
        ("extend", "five-year", "to", "by five years"),
        ("raise", "120 pct", "by", "by 120 pct"),
        ("report", "January 1", "in", "on January 1"),
        ("compare", "Fourth-quarter", "in", "in the fourth quarter"),
        ("mobilize", "higher-level", "at", "at the higher level"),
        ("train", "in-house", "in", "trains in-house"),
        ("purchase", "advance", "in", "in advance"),
        ("borrow", "national", "in", "at the national level"),
        ("design", "structural", "in", "in structural terms"),
        ("verify", "Periodic", "in", "periodically"),
        ("translate", "Latin", "into", "into Latin"),
        ("settle", "Austronesian", "from", "from Austronesia"),
        ("amend", "Tenth", "to", "for the tenth time"),
        ("trade", "cross-border", "in", "across borders"),
        ("profit", "after-tax", "in", "profits after tax"),
    ],
)
def test_a_set_wording_comes_before_a_guessed_preposition(clause, verb, modifier, guess, expected):
    assert clause(verb, [other(modifier, "compound", guess)]).endswith(f" {expected}")


@pytest.mark.parametrize(
    ("verb", "head", "filler", "expected"),
    [
        ("invest", "investment", subject("foreign", "adjective"), "foreigners invest"),
        ("employ", "employee", subject("company"), "the company employs someone"),
        ("borrow", "borrowing", subject("business"), "businesses borrow"),
        ("appreciate", "appreciation", subject("yen"), "the yen appreciates"),
        ("treat", "treatment", object_("heart disease"), "someone treats heart disease"),
        ("write", "writer", other("Russian", "adjective", "in"), "someone from Russia writes"),
        ("comment", "commenter", other("industry", "compound", "from"), "someone from the industry comments"),
        ("descend", "descent", other("Russian", "adjective", "from"), "someone descends from Russia"),
        ("deal", "dealer", object_("car", "compound", "with"), "someone deals in cars"),
        ("apply", "application", object_("loan", "compound", "for"), "someone applies for loans"),
        ("participate", "participant", other("our", "possessive", "in"), "someone participates for us"),
        ("visit", "visit", object_('his "Venus', "of"), "someone visits his Venus"),
        ("visit", "visit", object_("Cayenne (downtown", "of"), "someone visits Cayenne"),
    ],
)
def test_doers_number_and_stray_marks(clause, verb, head, filler, expected):
    assert clause(verb, [filler], head=head) == expected


def test_an_ordinal_stays_with_its_noun_though_the_row_has_one_word():
    [row] = annotate("Their third quarter sales rose.")
    assert (row.modifier, row.paraphrase) == ("quarter", "someone sells something in the third quarter")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Regional automobile sales were weak.", "someone sells automobiles"),
        ("They studied heart disease treatment.", "someone treats heart disease"),
        ("It passed the Carbon Pollution Reduction Act.", "someone reduces carbon pollution"),
        ("Firms reported year-over-year gains.", "someone gains year over year"),
        ("This follows from the regulation of PER synthesis.", "someone synthesizes PER"),
        ("It rose in this settlement versus the last spending review.", "someone reviews spending"),
        ("The visa holders left.", "someone holds visas"),
        ("They measured gene transcription.", "something transcribes genes"),
    ],
)
def test_a_found_compound_is_worded_with_the_words_that_belong_to_it(sentence, expected):
    assert expected in [row.paraphrase for row in annotate(sentence)]


def test_a_doer_with_an_origin_is_still_a_person(clause):
    fillers = [other("British", "adjective"), object_("self")]
    assert clause("promote", fillers, head="promoter") == "someone from Britain promotes themselves"


def test_a_title_keeps_the_capitals_of_a_name(clause):
    assert (
        clause("fund", [object_("United Nations")._replace(written_head="Funding")])
        == "someone funds the United Nations"
    )


def test_a_country_is_not_the_food_that_is_spelled_like_it(clause):
    assert clause("export", [subject("Chilean", "adjective")]) == "Chile exports"


def test_the_head_may_tell_the_doer_or_the_object_or_negate(clause):
    assert clause("generate", [object_("pattern")], head="generator") == "something generates patterns"
    assert clause("lead", [object_("party")], head="leader") == "someone leads the party"
    assert clause("pay", [subject("tenant"), object_("tax")], head="nonpayment") == "tenants do not pay tax"
    assert clause("keep", [subject("UN")], head="peacekeeping") == "the UN keeps peace"
    assert clause("hold", [object_("IBM")], head="shareholder") == "someone holds shares of IBM"


@pytest.mark.parametrize("word", ["data", "car", "police", "government", "waste", "students", "parental"])
def test_the_case_of_a_common_word_does_not_count(clause, word):
    assert len({clause("collect", [object_(form)]) for form in (word, word.title(), word.upper())}) == 1


def test_counts_without_usage_give_a_safe_article():
    paraphraser = Paraphraser(Lexicon.shipped(), Counts.from_tuples([("love", "object", "car", 1)]))
    assert paraphraser.clause("love", [object_("Car")]) == "someone loves the car"


PARTS = ["car", "Rome", "economic", " ", " and ", ", ", "-", "'s", "5", "%", "year", "last", "s", "_", "É", "\n"]


@settings(max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from(PARTS), max_size=5).map("".join) | st.text(max_size=5),
    st.sampled_from(RELATIONS),
    st.sampled_from(CONSTRUCTIONS),
)
def test_any_text_gives_a_clause_with_the_verb(clause, text, relation, construction):
    assert " move" in clause("move", [Filler(text, relation, construction, "in")])
