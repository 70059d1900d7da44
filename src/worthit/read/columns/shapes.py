"""What values look like. Each pattern must match a whole cell."""

import re

from worthit.read.values.scalars import GRADES, NO, STAND_IN, THUMBS, YES


def _any_of(words: str) -> str:
    return f"(?i:{'|'.join(word.replace('_', '[ _-]') for word in words.split())})"


NUMBER = r"\d+(?:[.,]\d+)?"
SPELLED = "one|two|three|four|five"
GRADE = f"(?i:{'|'.join(GRADES)})"
# Flipkart gives a review with no headline one of these, by its stars.
_HEADLINES = _any_of(
    """awesome brilliant excellent fabulous super terrific wonderful delightful good nice fair moderate horrible
    worthless unsatisfactory perfect_product great_product classy_product nice_product decent_product useless_product
    mind-blowing_purchase terrific_purchase just_wow just_okay must_buy simply_awesome pretty_good highly_recommended
    worth_every_penny worth_the_money best_in_the_market very_good really_nice good_choice not_good good_quality_product
    value_for_money does_the_job could_be_way_better expected_a_better_product bad_quality slightly_disappointed
    waste_of_money utterly_disappointed very_poor absolute_rubbish not_recommended_at_all did_not_meet_expectations
    worst_experience_ever terrible_product"""
)
STOCK_TITLE = rf"(?:{_HEADLINES})[!.]*"
STARS = rf"(?i:(?:[^\W\d]+:? )?(?:{NUMBER}|{SPELLED}) ?(?:out of \d+(?: stars?)?|/ ?(?:5|10)|stars?))|[★☆⭐\ufe0f]+"
TENTHS = r"[1-9][.,](?![05]0*\b)\d.*"  # as an average has, and a reviewer's own stars seldom do
PROGRAMS_SCORE = r"(?:-?0[.,]\d+[1-9]\d*|\d{4,}(?:\.\d+)?)"  # a confidence of 0.98, or a site's sort key
DAY = r"(?i:.{0,60}(?:\d[-/.]\d\d?[-/.]\d\d|\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec).{0,14}\d{4}).{0,25})"
DATE = rf"{DAY}|1\d{{9}}(?:\d{{3}})?(?:\.\d+)?"
TO_THE_SECOND = r".*\d:(?!00:00)\d\d:\d\d.*"
FLAG = f"(?i:{'|'.join(map(re.escape, (*YES, *NO)))})"
VERDICT = _any_of("positive negative neutral mixed pos neg")
RECOMMENDED = _any_of("recommended not_recommended thumbs_up thumbs_down")
MONEY = r"[A-Z]{0,2}[$€£¥₹] ?\d[\d.,]*|\d[\d.,]* ?[$€£¥₹]"
URL = r"https?://\S+"
PRODUCT_PAGE = r"https?://\S+/(?:dp|product-reviews|gp/product|products?)/.*"
PRODUCT_CODE = r"B0[0-9A-Z]{8}|[A-Z]+[-_]?\d{2,}[A-Z\d-]*"
REVIEW_KEY = r"(?i:(?:\S*/)?reviews?[/_-]\S+)"  # Google calls it a review's name: "places/a1/reviews/b2"
TELEPHONE = r"[\d ()+.-]{7,}"
STREET = r"^\d+\w?,? (?:\w+ ){1,3}(?i:st|street|rd|road|ave|avenue|lane|ln|drive|dr|blvd|way|court|close)\b"
CONTACT = rf"\S@\S+\.\w|^\+?(?:\d[ ().-]{{0,2}}){{9,}}$|{STREET}"  # this one may match anywhere in a cell
PROSE = rf"(?s)(?!https?://|[\[{{]|{DAY}$)(?:\S+\s+){{2}}.*|[^\x00-\u2e7f]{{6}}.*"
SENTENCE = rf"(?s)(?!https?://|[\[{{]|{DAY}$|\W?\d\S* \w+$).*\s[a-z]{{2}}.*"  # not a name, or "12 days"
WORDS = rf"(?s)(?!(?:{URL}|(?i:true|false)|{VERDICT}|{DAY}|\d\S* \w+)$).*[^\d\s.,].*"  # not "4 likes"
LABEL = rf"(?!(?:{FLAG}|{VERDICT}|{DAY})$|https?://|[\[{{])(?=.*[^\W\d]).{{2,250}}"
# Every word but the small ones has a capital or a digit: "The Shape of Water (2017)".
PROPER_NAME = r"\W*[^\Wa-z]\S*(?: +(?:[^a-z\s]\S*|[a-z]{1,3}|with|from|[a-z][^\sA-Z]*[A-Z]\S*))*(?<![.!])"
FIRST_NAME = _any_of(
    """james john robert michael mike david dave william richard joseph joe thomas tom chris daniel dan matt matthew
    mark paul steve andrew kevin brian jason jeff eric peter nick sam alex ben bob bill jim mary maria patricia jennifer
    linda elizabeth susan sue jessica sarah sara karen lisa nancy ann anna anne emma emily laura amy kate jane julie
    alice michelle amanda melissa rachel mohammed ali ahmed rahul priya amit carlos juan jose wei"""
)
# As with towns, most names aren't listed, so a few such values give a column away.
NAME = rf"{FIRST_NAME}(?: [^\W\d]+\.?)?|[A-Z][a-z]+(?: [A-Z]\.?)? [A-Z]\.|[A-Z]\. [A-Z][A-Za-z]+|@\w+"
PERSON = rf"{NAME}|{STAND_IN}"

COLOUR = _any_of("black white gr[ae]y silver gold red blue green yellow orange pink purple brown beige navy")
FLAVOUR = _any_of("vanilla chocolate strawberry berry banana caramel mint lemon coconut lavender original unscented")
OPTIONS = r"(?i:.{0,40}\b(?:colou?r|size|style|flavou?r)\b.{0,8}:.*)"
SIZE = _any_of("x*[sml] small medium large x+_large")
PLACE = _any_of(
    """united_states usa united_kingdom canada australia india germany france spain italy brazil mexico japan china
    netherlands ireland sweden poland russia singapore new_zealand south_africa philippines indonesia london paris
    berlin madrid toronto sydney new_york los_angeles chicago houston boston seattle manchester mumbai delhi california
    texas us gb uk ca au in de fr es it br mx jp nl gbr can aus ind deu fra en"""
)
ROUGHLY = _any_of("about almost over under less_than more_than")
DURATION = rf"(?:{ROUGHLY} )?\d[\d +–-]*(?:minute|hour|day|week|month|year)s?(?: (?!ago)[a-z]+)*"  # "1-2 years"
LOCALE = r"[a-z]{2}[-_][A-Z]{2}"
# Most towns aren't listed, so a few such values give a column away.
FACET = rf"(?:\w+ )?{COLOUR}|{SIZE}|(?:[^,]+, )?{PLACE}|[^,]+, [A-Z]{{2}}|{LOCALE}|{OPTIONS}|{DURATION}"

# Under a role's own name, some values must match these.
UNDER_LISTED_NAME = {
    **dict.fromkeys(("text", "pros", "cons"), WORDS),
    "rating": rf"(?is)(?!{PROGRAMS_SCORE}$).{{0,25}}(\d|[★☆⭐*]|{SPELLED}).{{0,30}}|{'|'.join(THUMBS)}|{GRADE}",
    "helpful_votes": r"(?is)(?!0\.\d*[1-9]).{0,20}(\d|one|helpful).{0,50}",
    # Yotpo's "reviewer_type" says who bought; a hotel's says "Couple".
    "verified": rf"{FLAG}|(?i:.*(?:verif|certif|confirm|purchase|buyer).*)",
    "name": r"""(?s)(?!\[?\{['"]).*""",  # a printed record is no name
    "author": r"(?s)(?!https?://).*",
    "site_reviews": r".{0,20}\d.{0,20}",
}
# Under any other name, most values must match these.
UNDER_OTHER_NAME = {
    **dict.fromkeys(("text", "translation", "pros", "cons"), PROSE),
    "title": rf"(?s)(?!\S+/\S+/\S+$|{DAY}$).*[^\W\d].*",
    "rating": rf"{STARS}|{GRADE}|(?:\d|\d0|100)(?:[.,]\d)?",
    "date": DATE,
    "verified": rf"{FLAG}|(?i:.*verified.*)",
    "incentivized": FLAG,
    "helpful_votes": r"(?i)\d+(\.0| ?(/|of|out of) ?\d+)?|.*found this.*",
    "price": r"\D{0,4}\d[\d., ]*\D{0,4}",
    "currency": r"[A-Z]{2,3}|[$€£¥₹]",
    "url": PRODUCT_PAGE,
}
