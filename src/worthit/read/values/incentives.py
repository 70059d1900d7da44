"""Finds reviews whose own words say that they were written for a reward."""

import polars as pl

# A quick look at the squeezed text picks the few reviews that are worth the careful one.
INCENTIVE_HINT = (
    "inexchange|inreturnfor|honestreview|unbiased|honestopinion|forfree|freeofcharge|freeproduct|freesample|forreview"
    "|complimentary|partofapromotion|vineprogram|amazonvine|vinevoice|reviewpurposes|atadiscount|atnocost|incentivi"
)
REVIEW = r"(?:(?:my|an?|our|this|the) )?(?:(?:honest|unbiased|fair|candid|truthful|objective|and|product),? )*"
GOT = r"(?:received?|got|given|sent|provided|supplied|offered|gifted|purchased|bought)"
FREE = r"(?:free|discount(?:ed)?|complimentary|no cost|no charge|reduced (?:price|cost|rate)|sample)"
WRITING = r"(?:(?:writing|giving|providing|leaving) )?"
TO_WRITE = r"(?:for|to (?:give|write|provide|test and))"
INCENTIVE = "|".join(
    [
        rf"in (?:exchange|return) (?:for|of) {WRITING}{REVIEW}(?:review|opinion|feedback|evaluation)",
        rf"\b{GOT}\b.*\b{FREE}\b[^,;]*\b{TO_WRITE} {REVIEW}(?:review|evaluation|testing)\b",
        rf"\b(?:(?:was|were|been) (?:given|sent)|sen[dt] me|received|provided|supplied)\b[^,;]*\bfor {REVIEW}review\b",
        rf"\b(?:(?:{GOT}|ordered)\b[^,;]*\b(?:through|from|via|part of)|courtesy of) (?:the )?(?:amazon\S* )?vine\b",
        r"collected as part of a promotion|vine (?:customer )?review of free product|\[incentivi[sz]ed",
    ]
).replace(r"\b", r"(?-u:\b)")  # a Unicode boundary would cost the fast matcher
NEGATION = r"not|never|nor|neither|without|unlike|no one|nobody|no (?:\w+ )?(?:discount|compensation|product|payment)"
SOMEONE_ELSE = "others|reviewers|people|those"
DENIED = rf"(?:(?-u:\b)(?:{NEGATION}|{SOMEONE_ELSE}) |n['’]t )[^,;]*(?:{INCENTIVE})"


def declares_incentive(texts: pl.Series, wording: pl.Series) -> pl.Series:
    found = wording.str.contains(INCENTIVE_HINT)
    if found.any():
        at = found.arg_true()
        sentence = pl.element()
        sentences = texts.gather(at).str.to_lowercase().str.replace_all(r"\b(?:but|however|though)\b", ".")
        sentences = sentences.str.extract_all(r"[^.!?\n]+")
        declared = sentences.list.filter(sentence.str.contains(INCENTIVE))
        found = found.scatter(at, declared.list.filter(~sentence.str.contains(DENIED)).list.len() > 0)
    return found
