"""What each product's reviews discuss, beside what is usual in the category."""

import polars as pl

from worthit.score.sums import in_batches
from worthit.score.tally import TINY, Tally

# Words are listed without a final s. The first two lists fit anything that is sold, so they tell no kind from another.
ANY_PRODUCT = "product item unit device thing purchase buy model deal machine piece one brand gift choice pair set it"
ANY_TOPIC = """
    work worked working use look fit price value money cost quality size design feature performance service seller
    shipping delivery packaging install installation instruction warranty color"""
OF_GOODS = "product item unit device purchase packaging design quality size color battery material"
OF_SERVICES = """
    service staff company business team people employee agent representative rep support communication experience
    proces application approval appointment visit stay account fee rate claim policy"""
SERVICES = """
    service company firm agency app website site lender loan mortgage insurance insurer provider airline hotel
    restaurant clinic school course"""
SERVICE_SHARE = 0.06  # of the words judged; reviews of goods speak of the maker's service less than this
TOPICS = 12
RARE_TOPIC = 0.01  # of the words judged in other products; a small category's topics include rarer ones
FAIR_AMOUNT = 20  # words judged; past this, a product counts little more toward what is usual, however much is said
OWN_WORD_RATE, OWN_WORD_COUNT = 4, 3  # times the usual rate, and mentions, for a word to be the product's own


def judged_words(tally: Tally) -> tuple[pl.DataFrame, pl.DataFrame]:
    """How often each product's reviews judge each word; and each noun for the product, as it is `written`."""
    words, nouns = [], []
    for batch in in_batches(tally.beside(tally.opinions, "product"), "product"):
        written, called = pl.coalesce("called", "term").cast(pl.Categorical), pl.col("called").is_not_null()
        said = batch.select("product", written=written, called=called).drop_nulls().collect()
        stem = pl.col("written").cast(pl.String).str.to_lowercase().str.extract(r"(\w+?)s?\W*$")
        stems = said.select(pl.col("written").unique()).with_columns(word=stem.cast(pl.Categorical))
        said = said.join(stems.drop_nulls(), on="written")
        words.append(said.group_by("product", "word").agg(count=pl.len()))
        named = said.filter("called", ~pl.col("word").is_in(ANY_PRODUCT.split()))
        nouns.append(named.group_by("product", "word", "written").agg(count=pl.len()))
    return pl.concat(words), pl.concat(nouns).cast({pl.Categorical: pl.String})


def are_services(words: pl.DataFrame, noun: str) -> bool:
    """Whether the products are services, which have no parts: reviews call them so, or judge what a service has."""
    of_services, of_goods = (
        words.select(pl.col("count").filter(pl.col("word").is_in(listed.split())).sum()).item()
        for listed in (OF_SERVICES, OF_GOODS)
    )
    return noun in SERVICES.split() or bool(of_services > max(of_goods, SERVICE_SHARE * float(words["count"].sum())))


def usage(words: pl.DataFrame, noun: str) -> pl.DataFrame:
    """For each product: its mentions of the category's `noun` and of a usual `topic`, and their rates over the usual.

    `own` lists the words that it draws far more than others do, commonest first, and `own_share` is the largest
    share of one that is no usual topic: a kettle whose lid is all that people write of is still a kettle.
    """
    word, count, total = pl.col("word"), pl.col("count"), pl.col("total")
    share, known = count / (total + FAIR_AMOUNT), total / (total + FAIR_AMOUNT)
    totals = words.group_by("product").agg(total=count.sum())
    words = words.join(totals, on="product")
    shares = words.select("word", share=share).group_by("word").agg(everywhere=pl.col("share").sum().round(9))
    everyone = max(totals.select(known.sum()).item(), TINY)

    specific = ~word.is_in(f"{ANY_PRODUCT} {ANY_TOPIC}".split())
    topics = shares.filter(specific, word != noun).sort(-pl.col("everywhere"), word.cast(pl.String)).head(TOPICS)
    elsewhere = ((pl.col("everywhere") - share) / (everyone - known).clip(TINY)).clip(0)
    own = words.filter(count >= OWN_WORD_COUNT, specific).join(shares, on="word")
    own = own.filter(count / total >= OWN_WORD_RATE * elsewhere)

    def mentions(chosen: pl.DataFrame, among: pl.DataFrame) -> pl.DataFrame:
        """Half a mention is added to both sides of the `rate`, so that a product with few words has a usual one."""
        used = among.join(chosen, on="word", how="semi").group_by("product").agg(count.sum())
        usual = total * chosen["everywhere"].sum() / everyone
        counts = totals.join(used, on="product", how="left").with_columns(count.fill_null(0))
        return counts.select("product", count, rate=(count + 0.5) / (usual + 0.5))

    of_noun = mentions(shares.filter(word == noun), words).rename({"count": "noun", "rate": "noun_rate"})
    not_own = words.join(own, on=["product", "word"], how="anti")
    of_topics = mentions(topics, not_own).rename({"count": "topic", "rate": "topic_rate"})
    usual_elsewhere = word.is_in(topics["word"].implode()) & (elsewhere > RARE_TOPIC)
    owned = own.group_by("product").agg(
        own=word.cast(pl.String).sort_by(-count.cast(pl.Int64), word.cast(pl.String)),
        own_share=(count / total).filter(~usual_elsewhere).max(),
    )
    return of_noun.join(of_topics, on="product").join(owned, on="product", how="left")
