"""Nouns whose verb no rule of spelling finds: old vowel changes, French stems, and pairs from different roots."""

_ACTS = """
    abstinence:abstain advice:advise applause:applaud ascent:ascend bath:bathe behavior:behave belief:believe
    bequest:bequeath birth:bear breath:breathe choice:choose comparison:compare complaint:complain conquest:conquer
    constraint:constrain death:die deceit:deceive descent:descend destruction:destroy flight:fly gift:give
    grief:grieve hatred:hate knowledge:know laughter:laugh life:live loss:lose pursuit:pursue proof:prove
    receipt:receive recognition:recognize restraint:restrain sale:sell shot:shoot sight:see song:sing speech:speak
    success:succeed theft:steal thought:think threat:threaten
"""
_AGENTS = "thief:steal"

IRREGULAR = {
    noun: (verb, kind)
    for kind, pairs in (("suffixed", _ACTS), ("agent", _AGENTS))
    for noun, verb in (pair.split(":") for pair in pairs.split())
}
