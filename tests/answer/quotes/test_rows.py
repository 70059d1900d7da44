import polars as pl


def test_opinions_and_comparisons_join_to_the_users_reviews(shop):
    ranking = shop.rank(exclude="k4")
    for rows, height in ((ranking.opinions, 72), (ranking.comparisons, 3)):
        joined = rows.join(pl.DataFrame(shop.rows), on=["review_id", "product_id"])
        assert joined.height == rows.height == height
        assert joined["text"].str.contains(joined["sentence"], literal=True).all()
    assert ranking.opinions.filter(product_id="k3", feature="lid", polarity="negative").height == 9
    assert ranking.comparisons.select("other_product_id", "preference").unique().rows() == [("k1", "worse")]


def test_with_no_comparisons_the_frame_is_empty_and_keeps_its_columns(shop):
    none = shop.rank(match="k1").comparisons
    assert none.is_empty() and none.schema == shop.rank().comparisons.schema
