"""A review counts once. Every choice between rows goes by their content, never by their order."""

import polars as pl

from worthit.read.merge.groups import components, varies, with_largest
from worthit.read.values.digests import digest
from worthit.tables import REVIEWS

col = pl.col
FACTS = [name for name in REVIEWS if name not in ("review", "product_id", "length", "digest", "wording")]
CONTENT = pl.struct("product_id", "digest", "rating", "date", "author").hash()
FIRST_ID = r"^[A-Za-z]{0,6}[-_ #]?0*[01]$"  # "1", "r0", "rev-001"
PHRASE_CHARS = 12  # two people of one name might write a shorter text, on one product
ACCOUNT = r"^\S*\d\S*$"  # an id, and so one person however much they write
PAGE_REVIEWS = 5  # the fewest that a site shows on a page
MOST_EACH = 2  # reviews that one person writes of one listing
SIGNED_AND_DATED = col("signed").is_not_null() & col("date").is_not_null()


def with_identities(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds `site_id`, an id that holds across listings, and `signed`, an author who is one person; null if not."""
    rows = _with_common_bodies(rows)
    ids = rows.drop_nulls("review_id").filter(col("review_id").is_duplicated())
    ids = ids.filter(varies("product_id").over("review_id")).with_columns(clash=varies("body").over("review_id"))
    by_chance = col("clash") | ~col("distinctive")
    restarts = (col("review_id").str.contains(FIRST_ID) & by_chance).any() | (col("clash").mean() > 0.5)
    restarting = ids.group_by("product_id").agg(restarts=restarts).filter("restarts")["product_id"]
    has_id = col("review_id").is_not_null()
    review = pl.when(has_id).then(col("review_id").hash()).otherwise(pl.struct("date", "body").hash())
    written = rows.filter(~col("author").str.contains(ACCOUNT)).select("product_id", "author", review=review).unique()
    common_names = written.group_by("product_id", "author").len().filter(col("len") > MOST_EACH)["author"]
    return rows.with_columns(
        site_id=pl.when(~col("product_id").is_in(restarting.implode())).then("review_id"),
        signed=pl.when(~col("author").is_in(common_names.implode())).then("author"),
    )


def _with_common_bodies(rows: pl.DataFrame) -> pl.DataFrame:
    """A text that comes with and without a headline gets one `body`, and is marked as `headline_varies`.

    One that comes under several first lines is more likely a site's footer, and is left alone.
    """
    headed = rows.filter(col("headless").is_in(col("body").implode())).select("body", "headless").unique()
    headed = headed.filter(col("headless").is_unique())
    return rows.drop("headless").with_columns(
        col("body").replace(headed["body"], headed["headless"]),
        headline_varies=col("body").is_in(pl.concat([headed["body"], headed["headless"]]).implode()),
    )


def group_copies(rows: pl.DataFrame, products: pl.DataFrame, across_products: bool) -> pl.DataFrame:
    """Adds `same`, which is equal for the rows of one review."""
    names = products.select("product_id", "name")
    repeated = rows.filter(col("body").is_duplicated()).join(names, "product_id", "left")
    # A distinctive text may be one review under two products, unless their names differ or one has no other.
    with_own = rows.filter("has_text", ~varies("product_id").over("body"))["product_id"].unique()
    may_be_shared = col("distinctive") & col("product_id").is_in(with_own.implode()) & across_products
    unsigned = col("review_id").is_null() & col("signed").is_null()
    undated = col("signed").is_not_null() & col("date").is_null()
    anonymous = unsigned & col("long")
    # Where a product's long reviews came twice, a page was saved twice, and so were its shorter ones.
    saved_twice = (anonymous & pl.struct("product_id", "body").is_duplicated()).any().over("product_id")
    rules = [  # where each applies, and what must match beside the text
        (col("review_id").is_not_null(), ["product_id", "review_id"]),
        (col("site_id").is_not_null() & across_products, ["site_id"]),
        (SIGNED_AND_DATED, ["product_id", "signed", "date"]),
        (undated & (col("length") >= PHRASE_CHARS), ["product_id", "signed", "review_id", "rating"]),
        (SIGNED_AND_DATED & may_be_shared, ["name", "signed", "date"]),
        (col("review_id").is_null() & (col("long") | col("headline_varies")), ["product_id", "author"]),
        (unsigned & saved_twice & col("distinctive"), ["product_id", "author", "date", "rating"]),
        (anonymous & may_be_shared, ["name", "author"]),
    ]
    links = [
        repeated.filter(applies).select(a="review", b=col("review").min().over("body", *keys))
        for applies, keys in rules
    ]
    links.append(_in_repeated_pages(rows.filter(unsigned, "has_text")))
    if rows["file"].n_unique() > 1:
        links.append(_in_copied_files(rows))
    roots = components(pl.concat(links).filter(col("a") != col("b")).unique()).rename({"node": "review"})
    return rows.join(roots, "review", "left").with_columns(same=pl.coalesce("root", "review")).drop("root")


def _in_repeated_pages(rows: pl.DataFrame) -> pl.DataFrame:
    """Links the copies of a page that a scraper saved several times, however short and anonymous its reviews are.

    Chance repeats a few stock phrases, some twice and some often. A scraper repeats many reviews, each as often.
    """
    alike = rows.group_by("product_id", key=CONTENT).agg("review", times=pl.len())
    alike = alike.with_columns(distinct=pl.len().over("product_id")).filter(col("times") > 1)
    alike = alike.with_columns(copies=col("times").mode().min().over("product_id"))
    on_page = (col("times") == col("copies")).sum()
    is_much_of_product = on_page * col("copies") >= col("distinct") / 5
    is_page = (on_page >= PAGE_REVIEWS) & (on_page >= 0.75 * pl.len()) & is_much_of_product
    found = alike.filter(is_page.over("product_id"), col("times") % col("copies") == 0).explode("review")
    nth = pl.int_range(pl.len()).over("key") // col("copies")  # a page may itself have "Good" twice
    return found.with_columns(nth=nth).select(a="review", b=col("review").min().over("key", "nth"))


def _in_copied_files(rows: pl.DataFrame) -> pl.DataFrame:
    """Where nearly all of a file is in another, pairs their rows one to one, however short and anonymous they are."""
    rows = rows.select("review", "has_text", holder="file", key=CONTENT, id=col("review_id").str.replace("~.*", ""))
    held = rows.filter("has_text").with_columns(size=col("key").n_unique().over("holder"))
    copies = with_largest(held).group_by("holder", "largest", "size").len().filter(col("len") >= 0.9 * col("size"))
    rows = rows.filter(col("holder").is_in(pl.concat([copies["holder"], copies["largest"]]).implode()))
    rows = rows.sort("id").with_columns(nth=pl.int_range(pl.len()).over("holder", "key"))
    pairs = rows.join(copies, "holder").join(rows.rename({"holder": "largest"}), ["largest", "key", "nth"])
    return pairs.filter((col("id") == col("id_right")).fill_null(True)).select(a="review", b="review_right")


def one_each(rows: pl.DataFrame) -> pl.DataFrame:
    """One row for each review, with what any of its copies knows. It goes to the product with the most rows."""
    rows, copied = rows.with_columns(listed=pl.len().over("product_id")), col("same").is_duplicated()
    order = list(dict.fromkeys(["listed", "product_id", "date", "helpful_votes", "length", "digest", *sorted(FACTS)]))
    copies = rows.filter(copied).sort(order, descending=[name != "product_id" for name in order], nulls_last=True)
    known = [*FACTS, "signed"]
    merged = copies.group_by("same").agg(pl.exclude(known).first(), col(known).first(ignore_nulls=True))
    return pl.concat([rows.filter(~copied), merged.select(rows.columns)])


def agreed_extras(rows: pl.DataFrame, extras: list[pl.DataFrame], reviews: pl.DataFrame) -> pl.DataFrame:
    """Each review's other columns and its `listing`. A value on which its copies disagree is left blank."""
    found = pl.concat([rows.select("review", "listing").clear(), *extras], how="diagonal")
    names = [*sorted(set(found.columns) - {"review", "listing"}), "listing"]
    found = rows.select("review", "same", "listing").join(found, "review", "left")
    # worthit's own output has the listing already, beside the product that it was merged into.
    found = found.with_columns(listing=pl.coalesce("listing_right", "listing")).select("review", "same", *names)
    copied = col("same").is_duplicated()
    agreed = found.filter(copied).group_by("same").agg(pl.when(~varies(name)).then(col(name).min()) for name in names)
    found = pl.concat([found.filter(~copied), found.select("review", "same").join(agreed, "same")])
    found = reviews.select("review").join(found.drop("same"), "review", maintain_order="left")
    return found.drop("listing") if found["listing"].eq_missing(reviews["product_id"]).all() else found


def newest_edits(rows: pl.DataFrame) -> pl.DataFrame:
    edited = col("review_id").is_not_null() & col("signed").is_not_null() & col("review_id").is_duplicated()
    versions = rows.filter(edited).sort("date", "length", "digest", descending=True, nulls_last=True)
    return pl.concat([rows.filter(~edited), versions.unique(["review_id", "product_id", "signed"], keep="first")])


def with_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """Gives an id made from its content to each review that has none, or that shares one within its product."""
    needs = col("review_id").is_null() | pl.struct("review_id", "product_id").is_duplicated()
    content = digest("product_id", "digest", "author", "date", "rating")
    made = rows.filter(needs).sort(*FACTS, "same").with_columns(made=content)  # `same` makes every run agree
    twin = pl.int_range(pl.len()).over("made").cast(pl.UInt64)  # tells apart the reviews that are alike in all of it
    made_id = (col("review_id") + "~").fill_null("r") + (col("made") + twin).cast(pl.String)
    return pl.concat([rows.filter(~needs), made.with_columns(review_id=made_id).drop("made")])
