"""Variants are one product: listings with one parent, or that share their reviews. Each link needs real evidence."""

import re
from itertools import pairwise

import polars as pl

from worthit.read.columns import shapes
from worthit.read.ledger import Ledger
from worthit.read.merge.catalogue import FROM_USER
from worthit.read.merge.duplicates import SIGNED_AND_DATED
from worthit.read.merge.groups import components, varies, with_largest
from worthit.wording import count

col = pl.col
SHARED_REVIEWS = 5  # enough to link two listings, however many others they have
MOST_NAMES = 0.7  # where more than this share of a parent's listings are unlike, it is a category
HEADING = r"[A-Z][a-z](?:[^\W\d_]|[ &,>])+"  # "Kitchen & Dining", which is no id
OPTION = rf"\b(?:{shapes.COLOUR}|{shapes.SIZE}|{shapes.FLAVOUR})\b"


def merge(listings: pl.DataFrame, reviews: pl.DataFrame, automatic: bool, ledger: Ledger) -> pl.DataFrame:
    """For each `listing`, its `product_id` and how many `reviews` it has. Unless `automatic`, only the user merges."""
    held = reviews.filter("has_text").rename({"product_id": "holder"})
    held = held.with_columns(size=pl.struct("body", "review_id", "author", "date").hash().n_unique().over("holder"))
    stated = listings if automatic else listings.filter(col("authority") == FROM_USER)
    links = {
        "a parent": _parents(stated, ledger),
        "a row of the product file": stated.select(a="product_id", b="variants").explode("b").drop_nulls(),
    }
    if automatic:
        names = dict(listings.drop_nulls("name").sort("authority", "name").select("product_id", "name").rows())
        links["reviews"] = pl.concat([_sharing_ids(held), _sharing_texts(held, names), _twin_files(held, listings)])
    real = pl.concat([listings["product_id"], stated["variants"].explode().drop_nulls()])  # a parent may be no listing
    ends = pl.concat(links.values())
    nodes = pl.concat([real, ends["b"]]).unique().sort().to_frame("listing").with_row_index("node")
    ends = ends.join(nodes, left_on="a", right_on="listing").join(nodes, left_on="b", right_on="listing")
    ends = ends.select(a="node", b="node_right")
    nodes = nodes.join(components(ends), "node", "left").filter(col("listing").is_in(real.implode()))
    nodes = nodes.join(held.select(listing="holder", reviews="size").unique(), "listing", "left").with_columns(
        col("root").fill_null(col("node")),
        col("reviews").fill_null(0),
        # A listing that is only named as another's variant never gives the product its id.
        described=col("listing").is_in(listings["product_id"].implode()),
        leads=col("listing").is_in(stated.filter(col("variants").list.len() > 0)["product_id"].implode()),
    )
    nodes = nodes.sort("reviews", "leads", "described", "listing", descending=[True, True, True, False])
    merged = nodes.select("listing", "reviews", product_id=col("listing").first().over("root"))
    _note(merged.filter(col("listing").is_in(reviews["product_id"].implode())), links, automatic, ledger)
    if automatic:
        _note_namesakes(held, names, merged, ledger)
    return merged


def _parents(listings: pl.DataFrame, ledger: Ledger) -> pl.DataFrame:
    """Links each listing to its parent, unless that is a category. A parent that is itself a listing never is."""
    rows = listings.drop_nulls("parent_id").filter(col("authority") == col("authority").max().over("product_id"))
    rows = rows.sort("name", nulls_last=True).unique(["product_id", "parent_id"], keep="first", maintain_order=True)
    families = rows.filter(col("parent_id").is_duplicated(), ~col("parent_id").is_in(listings["product_id"].implode()))
    families = families.with_columns(name=_with_one_word_brand(col("name")))
    families = families.group_by("parent_id").agg(col("name").drop_nulls(), col("authority").max() == FROM_USER)
    categories = sorted(parent for parent, names, by_user in families.rows() if _is_category(parent, names, by_user))
    if categories:
        ledger.note(
            "",
            f"The listings under {count(len(categories), 'parent')}, such as {categories[0]!r}, were kept apart, as "
            "they seem a category. To merge some, give them one's id as parent_id in the CSV from `worthit products`",
        )
    return rows.filter(~col("parent_id").is_in(categories)).select(a="product_id", b="parent_id")


def _with_one_word_brand(name: pl.Expr) -> pl.Expr:
    """Where no brand is given, it is the first two words if the listings then part at a word that is no option."""
    opening = name.str.extract_groups(r"^(?<brand>\w+(?: &)? \w+) (?<kind>\pL{3,})\b").struct
    is_kind = ~opening["kind"].str.contains(OPTION).fill_null(True)
    are_kinds = (is_kind.all() & (opening["kind"].str.to_lowercase().n_unique() > 1)).over("parent_id")
    brand = pl.coalesce("brand", pl.when(are_kinds, col("authority") < FROM_USER).then(opening["brand"]))
    joined = brand.str.replace_all(r"\W", "") + name.str.strip_prefix(brand)
    return pl.when(name.str.starts_with(brand)).then(joined).otherwise(name)


def _is_category(parent: str, names: list[str], by_user: bool) -> bool:
    """Most of its listings are unlike the next by name. The user may pair any two, and any number of one brand."""
    if by_user:
        return len({name.lower().partition(" ")[0] for name in names}) > max(2, MOST_NAMES * len(names))
    if not names:
        return bool(re.fullmatch(HEADING, parent))
    kinds = 1 + sum(_plainly_differ(name, following) for name, following in pairwise(names))
    return kinds > max(1, MOST_NAMES * len(names))


def _sharing_ids(held: pl.DataFrame) -> pl.DataFrame:
    """Listings that show the same reviews, as the site's own ids prove."""
    shared = with_largest(held.drop_nulls("site_id").select("holder", "size", key=pl.struct("site_id", "body").hash()))
    pairs = shared.group_by(a="holder", b="largest").agg(col("size").first(), shared=pl.len())
    return pairs.filter((col("shared") >= SHARED_REVIEWS) | (2 * col("shared") > col("size"))).select("a", "b")


def _sharing_texts(held: pl.DataFrame, names: dict[str, str]) -> pl.DataFrame:
    """Listings that show the same texts, signed and dated alike or else long, unless their names plainly differ."""
    key = pl.when(SIGNED_AND_DATED).then(pl.struct("signed", "date", "body").hash()).otherwise("body")
    held = held.filter(col("body").is_duplicated(), SIGNED_AND_DATED | (col("long") & col("site_id").is_null()))
    shared = with_largest(held.select("holder", "size", "body", "distinctive", key=key))
    distinctive = col("body").filter(col("distinctive")).n_unique()
    pairs = shared.group_by(a="holder", b="largest").agg(col("size").first(), shared=pl.len(), distinctive=distinctive)
    most = (2 * col("shared") > col("size")) & (col("distinctive") > 1)
    pairs = pairs.filter((col("distinctive") >= SHARED_REVIEWS) | most).select("a", "b")
    differ = [_plainly_differ(names.get(a), names.get(b)) for a, b in pairs.rows()]
    return pairs.filter(~pl.Series(differ, dtype=pl.Boolean))


def _plainly_differ(name: str | None, other: str | None) -> bool:
    """ "Brio Kettle, red" may be "Brio Kettle, 2 litres", but is neither "Tarn Kettle" nor "Brio Toaster, red"."""
    ours, theirs = (re.findall(r"\w+", re.sub(OPTION, "", text or "").lower()) for text in (name, other))
    if not ours or not theirs:
        return False
    same_lead = ours[0] in theirs or theirs[0] in ours
    return not same_lead or len(set(ours) & set(theirs)) <= min(len(set(ours)), len(set(theirs))) / 2


def _twin_files(held: pl.DataFrame, listings: pl.DataFrame) -> pl.DataFrame:
    """Where files name the products, a file's copy holds just the same reviews under another name."""
    held = held.filter(col("holder").is_in(listings.filter("by_file")["product_id"].implode()), col("size") > 1)
    content = pl.struct("digest", "rating", "date", "author").hash().unique().bitwise_xor()
    return with_largest(held.group_by("holder", "size").agg(key=content)).select(a="holder", b="largest")


def _note_namesakes(held: pl.DataFrame, names: dict[str, str], merged: pl.DataFrame, ledger: Ledger) -> None:
    """A scraper that makes up its ids may list a product twice, and the ids then deny that its reviews are the same."""
    if len(set(names.values())) == len(names):
        return
    held = held.filter("distinctive").join(merged, left_on="holder", right_on="listing")
    held = held.filter(varies("product_id").over("body"))
    alike = held.group_by("body", name=col("holder").replace(names)).agg(col("product_id").unique().sort())
    twins = alike.filter(col("product_id").list.len() > 1).group_by("product_id").len().filter(col("len") > 1)
    if twins.height:
        first, second, *_ = min(twins["product_id"].to_list())
        doubt = f"{first!r} and {second!r} have one name and some of the same texts, but were read as two products"
        ledger.note("", f"{doubt}. If one is a copy, remove its rows")


def _note(merged: pl.DataFrame, links: dict[str, pl.DataFrame], automatic: bool, ledger: Ledger) -> None:
    merged = merged.filter(col("product_id").is_duplicated())
    if merged.is_empty():
        return
    listing, product = merged.filter(col("listing") != col("product_id")).select("listing", "product_id").row(0)
    grounds = [ground for ground, ends in links.items() if ends["a"].is_in(merged["listing"].implode()).any()]
    ledger.note(
        "",
        f"Merged {merged.height:,} listings that share {' or '.join(grounds)} into "
        f"{count(merged['product_id'].n_unique(), 'product')}, such as {listing!r} into {product!r}. "
        f"`worthit products` lists them as variants{', and --no-merge keeps them apart' if automatic else ''}",
    )
