"""What sites and scrapers call each column. A new layout needs at most a few more words here."""

import re
from functools import lru_cache
from itertools import groupby
from unicodedata import normalize

Ranks = dict[str, dict[str, int]]


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that mean the same in a column's name, so that "hotelName", "app_name" and "item.name" are all "productname".
SAME = {
    "product": """products item items listing business company place hotel property restaurant venue app game book
        movie film car vehicle drug course airline wine beer phone laptop camera device tool software goods prod
        application firm employer bank attraction produkt produit producto produto artikel""",
    "author": """user reviewer customer consumer buyer guest member profile shopper client traveler traveller commenter
        poster contributor autor auteur""",
    "review": "reviews evaluation eval",
    "rating": "ratings",
    "id": "identifier uuid guid ids",
    "text": "txt",
    "sku": "skus",
    "brand": "brands",
    "price": "prices",
    "count": "num number cnt nb",
}
CANONICAL = {word: same for same, words in SAME.items() for word in words.split()}
FILLER = _set("the of is a by info data node attributes fields label rendered im html edges unit attribution")

# Each role's names, the most specific first, without case or punctuation. "review" may come before any of them.
THUMBS = "votedup recommended recommend dorecommend thumbs thumb"
REVIEW_NAMES = {
    "text": """reviewtext reviewbody reviewcontent text body content review fullreview fulltext reviewcomment comment
        comments commenttext commentbody reviewdescription authorreview productreview authorcomment authorfeedback
        feedback feedbacktext message opinion testimonial textoriginal originaltext snippet verifiedreview remarks
        bewertungstext kommentar rezension commentaire avis texte texto comentario reseña description summary""",
    "title": """reviewtitle reviewheadline reviewheading reviewheader reviewsummary headline title summary heading
        header subject commenttitle überschrift titel titre titulo""",
    "pros": """pros pro positivereview liked likes likedtext positive positivetext positives advantages whatilike love
        tagdimensionsprovalues""",
    "cons": """cons con negativereview disliked dislikes dislikedtext negative negativetext negatives disadvantages
        whatidislike hate tagdimensionsconvalues""",
    "rating": f"""reviewrating reviewstars reviewscore authorrating authorscore starrating stars rating overall
        overallrating ratingoverall ratingvalue ratingstars ratingstar ratingscore score star countstars overallscore
        rate grade bubblerating sterne bewertung note nota puntuacion {THUMBS} productrating""",
    "scale": "ratingrange ratingscale bestrating ratingbestrating ratingmax maxrating ratingoverallmax",
    "date": """unixreviewtime reviewdate reviewtimestamp date datepublished publisheddate datespublisheddate
        publishedatdate publishedat createdat datecreated timestampcreated created createdtime createtime createddate
        creationdate submissiontime submissiondate submittedat datesubmitted dateposted postdate posteddate postedat
        postedon posted reviewedat reviewedon reviewedin timestamp datetime datetimeutc time ctime at published datum
        fecha pubdate dateadded yearmonth updatedat dateupdated updated""",
    "review_id": "reviewid idreview rid recommendationid commentid id",
    "author": """authorid authorsteamid steamid authorname author authornickname authordisplayname nickname displayname
        authorprofilename authorhandle authortitle authorusername commentauthor screenname criticid criticname critic
        studentid studentname learnerid learnername visitorid visitorname dinerid dinername""",
    "verified": """verified verifiedpurchase verifiedauthor verifiedpurchaser purchaseverified steampurchase
        certifiedauthor verificationverified labelsverificationverified verifiedowner purchased vpreview authortype""",
    "helpful_votes": """helpfulvotes helpfulvote helpfulcount counthelpful totalpositivefeedbackcount
        positivefeedbackcount totalposfeedbackcount positivefeedback helpfulnessnumerator helpful helpfulyes votesup
        upvotes thumbsupcount thumbsup votesuseful useful usefulcount likes likescount likecount foundhelpful votesum
        upvotecount helpfulness votes vote""",
    "badges": "badges authorbadges badgecount badgescount countbadges",
    "reviewer_rank": "authorrank authorranking",
    "incentivized": """incentivized incentivised incentivizedreview vine vinereview vinevoice amazonvine
        receivedforfree sponsored freeproduct""",
    "product_id": """productid asin productasin productsku sku productidsku productcode productkey productcount
        productexternalid producthandle productslug handle locationid gmapid offeringid pid packagename bundleid
        commentpostid productnummer productnr productno gtin ean upc isbn mpn modelcount partcount""",
    "name": "productname producttitle productdisplayname productreviewedname pname product modelname model",
    "url": "producturl productlink productpageurl",
}
# These describe the product, in a file of either kind, with or without "product" before them.
SHARED_NAMES = {
    "parent_id": "parentid parentasin parent parentsku parentproductid productgroupid",
    "aliases": "aliases alias nicknames",
    "variants": "variants",
    "brand": """brand brandname manufacturer make vendor idbrand techdetailsbrandname detailsbrand marke marque
        marca""",
    "price": """price currentprice saleprice finalprice pricevalue priceamount pricecurrent offersprice offerslowprice
        discountedprice discountprice sellingprice priceamountmin variantprice priceusd priceeur pricegbp priceinr
        preis prix precio cost regularprice listprice retailprice msrp""",
    "currency": "currency currencycode pricecurrency offerspricecurrency pricecurrencycode",
    "category": "categories category categoriesname categoryname categorypath breadcrumbs parent",
    "department": "maincat maincategory department primarycategories",
    "sales_rank": "salesrank bestsellersrank bestsellerrank detailsbestsellersrank",
    "site_reviews": """sitereviews totalreview totalreviewcount reviewcount countreview authorreviewtotalreview
        aggregateratingreviewcount""",
    "similar": """similar similarproduct related relatedid alsobuy alsoview alsobought alsoviewed relatedalsobought
        relatedalsoviewed relatedboughttogether relatedbuyafterviewing""",
}
PRODUCT_NAMES = {
    "product_id": REVIEW_NAMES["product_id"].replace("productasin", "productasin id") + " slug code pageid key",
    "name": "productname producttitle name title displayname displaynametext " + REVIEW_NAMES["name"],
    "url": REVIEW_NAMES["url"] + " url link permalink",
    **SHARED_NAMES,
    "brand": SHARED_NAMES["brand"] + " store",
    "sales_rank": SHARED_NAMES["sales_rank"] + " rank",
}
SIMILAR = _set(SHARED_NAMES["similar"])
EXPERT_SCORES = "score expertscore overall overallscore rating expertrating points stars grade"
EXPERT_RANKS = "rank ranking position"

# A name that isn't listed may still hold a keyword. Its values must then agree.
HINTS = {
    "text": _set("text body content comment comments review feedback opinion"),
    "translation": _set("translation translated english en eng"),
    "title": _set("title headline heading"),
    "pros": _set("pros like liked likes positive positives"),
    "cons": _set("cons dislike disliked dislikes negative negatives"),
    "rating": _set("rating rate stars star score"),
    "date": _set("date time timestamp created published posted submitted modified"),
    "verified": _set("verified"),
    "helpful_votes": _set("helpful upvotes"),
    "incentivized": _set("incentivized incentivised vine"),
    "price": _set("price"),
    "currency": _set("currency"),
}
ID_WORDS = _set("id code sku asin ref no key")
# Words that mark a column as something else.
SELLERS = _set("reply replies replied owner seller merchant developer vendor manager management admin")
REPLIES = SELLERS | _set("response responses answer answers question questions")
TOTALS = _set("average avg mean total totals count aggregate distribution histogram statistics stats summary")
PRODUCT_TEXT = _set(
    "product description descriptions desc about features feature specs specifications details bullet bullets overview "
    "ingredients synopsis plot categories category tags keywords address name origin"
)
# Who wrote a review, and where it was posted. Unlike a town or a colour, these are seldom what was reviewed.
CHANNELS = _set(
    """territory storefront hometown nationality locale language lang market marketplace site platform os browser
    handset source channel gender sex age"""
)
# Those, and the reviewer's place and variant. Findings are split by these, and none of them is the product.
FACETS = CHANNELS | _set(
    """variant variation option options color colour shade size style flavor flavour scent version build country
    region state province city town location trip room plan edition format job role segment tier skin route cabin
    seat"""
)
LABELS = _set("type kind status sentiment label class polarity emotion split tag tags topic theme aspect fit usage")
BOOKKEEPING = _set(
    "count votes vote total helpful date time timestamp month year day nanos seconds index page image images photos"
)
PRIVATE = _set(
    """email mail telephone tel fax whatsapp contact address street zip zipcode postcode postal ip lat latitude
    lng lon longitude coordinates birth birthday dob order session account token password avatar firstname lastname
    surname nickname username"""
)
NOT = {
    "text": REPLIES | PRODUCT_TEXT | _set("url link title id bio caption date rating opinions comparisons job"),
    "translation": REPLIES | _set("title headline product"),
    "title": REPLIES | _set("product author page job seo"),
    "rating": REPLIES | TOTALS | _set("product max min best worst range sentiment helpful vote weighted secondary id"),
    "date": REPLIES
    | _set("product author scraped scrape crawl crawled fetched retrieved export exported release added birth"),
    "pros": REPLIES | _set("not dislike don didn least"),
    "cons": REPLIES,
    "product_id": REPLIES | LABELS | BOOKKEEPING | PRIVATE | _set("author review category department rating currency"),
    "verified": _set("email"),
    "helpful_votes": _set("no not un non unhelpful down total author denominator"),
    "price": _set(
        "original old was shipping delivery fee tax discount saving savings range range2 per max rating level"
    ),
}
# What is nested under such a word isn't the review's own.
OTHERS = (
    REPLIES
    | TOTALS
    | _set(
        """author product brand rating secondary photo photos image images video videos media picture pictures job
    comment comments location translation translated related similar variant variants category categories top"""
    )
)
WRAPPERS = _set("product rows results result graph props page response")
# Under such a key, a list of records is a kind or page of reviews, not a product's.
GROUPS = _set("review positive negative critical neutral top recent page selection star stars results pros cons")


def spelled(column: str) -> list[str]:
    """The words of a column's name as they stand."""
    column = re.sub(r"(?<=\w) ?[(\[].*[)\]]$", "", normalize("NFC", column))  # a unit: "Price (USD)"
    column = re.sub(r"(^|\.)(_source|\$\w+)\b", "", column)  # what databases wrap values in
    column = re.sub(r"(?i)(^|\.)user_?(?:comment|review)\.", r"\1", column)  # the review itself, beside the reply
    column = re.sub(r"(?:\w*[aA]nswers[./])?(\w+)[./]value$", r"\1", column)  # a form's field: "answers.love.value"
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).lower())


@lru_cache(maxsize=32_768)
def words(column: str) -> tuple[str, ...]:
    """The words of a column's name, each in its usual form."""
    usual = (CANONICAL.get(word, word) for word in spelled(column) if word not in FILLER)
    return tuple(word for word, _ in groupby(usual))


@lru_cache(maxsize=32_768)
def key(column: str) -> str:
    """A column's name as the tables here spell it."""
    joined = "".join(words(column))
    if joined not in KNOWN:  # words run together: "REVIEWERID"
        for word, same in CANONICAL.items():
            if joined.startswith(word) and same + joined[len(word) :] in KNOWN:
                return same + joined[len(word) :]
    return joined


def _ranks(table: dict[str, str], prefix: str) -> Ranks:
    """For each role, the place of each of its names."""
    ranks: Ranks = {}
    for role, text in table.items():
        listed = text.split()
        places = {name: listed.index(name) for name in listed}
        ranks[role] = {prefix + name: place for name, place in places.items()} | places
    return ranks


OF_REVIEW = _ranks(REVIEW_NAMES, "review") | _ranks(SHARED_NAMES, "product")
OF_PRODUCT = _ranks(PRODUCT_NAMES, "product")
IDENTIFYING = {name for role in ("product_id", "name", "url") for name in OF_PRODUCT[role]} - {"title"}
KNOWN = frozenset[str]().union(*OF_REVIEW.values(), *OF_PRODUCT.values())
NESTED = 1000  # added to the rank of a name that is listed only without its path


def is_known(column: str) -> bool:
    return len(column) < 60 and key(column) in KNOWN


def rank(ranks: dict[str, int], column: str) -> int | None:
    """How specific a name is for a role, the least first. "details.headline" counts too, after any plain name."""
    if key(column) in ranks:
        return ranks[key(column)]
    column = column.removesuffix(".value")
    outer, _, inner = column.rpartition(".")
    is_vague = key(inner) in IDENTIFYING and not key(inner).startswith("product")  # anything may have an "id"
    if outer and key(inner) in ranks and not is_vague and OTHERS.isdisjoint(words(column.removesuffix(inner))):
        return NESTED + ranks[key(inner)]
    return None


def unwrapped(column: str) -> str:
    """A product's column without the wrappers around it: "Items.Item.ASIN" is "Item.ASIN"."""
    steps = column.split(".")
    for start in range(len(steps)):
        if is_known(short := ".".join(steps[start:])) and WRAPPERS.issuperset(words(".".join(steps[:start]))):
            return short
    return column


def hints(role: str, column: str) -> bool:
    return not HINTS.get(role, frozenset()).isdisjoint(words(column))


def rules_out(role: str, column: str) -> bool:
    """A survey's question may hold any word."""
    is_question = column.count(" ") > 3 and role in ("text", "rating") and REPLIES.isdisjoint(words(column))
    return not is_question and not NOT.get(role, frozenset()).isdisjoint(words(column))


def is_text(column: str, roles: tuple[str, ...] = ("text", "pros")) -> bool:
    return any(rank(OF_REVIEW[role], column) is not None for role in roles)


def is_thumbs(column: str) -> bool:
    return key(column.rpartition(".")[2]) in THUMBS.split()
