"""Names of the columns that describe a noun or a verb."""

# WordNet's lexicographer files, in its order.
NOUN_CATEGORIES = (
    *("Tops", "act", "animal", "artifact", "attribute", "body", "cognition", "communication", "event", "feeling"),
    *("food", "group", "location", "motive", "object", "person", "phenomenon", "plant", "possession", "process"),
    *("quantity", "relation", "shape", "state", "substance", "time"),
)
VERB_CATEGORIES = (
    *("body", "change", "cognition", "communication", "competition", "consumption", "contact", "creation"),
    *("emotion", "motion", "perception", "possession", "social", "stative", "weather"),
)
VERB_FRAMES = ("transitive", "intransitive_thing", "intransitive_person", "prepositional", "alternating")
VERB_FEATURES = (*VERB_FRAMES, *VERB_CATEGORIES)
