"""Zhang, Narayanan and Choudhary, §3.4 and §3.5, as printed: PageRank, with each node's weight as a self-loop."""

import numpy as np
import polars as pl

from worthit.score.methods.verdict import Estimate, Method, Part, Verdict
from worthit.score.sums import in_batches
from worthit.score.tally import Floats, Indices, Tally, once

DAMPING = 0.85
SENTENCE = ("review", "sentence")


def pagerank(loops: Floats, from_all: Floats, source: Indices, target: Indices, extra: Floats) -> tuple[Floats, Floats]:
    """Each node's rank, and how much of that comes round its own loop.

    The edge j → i weighs `from_all[i]` for every j but i, plus `extra` for the listed pairs. So superlatives are a
    rank-one term, and a step costs the nodes plus the listed pairs.
    """
    n = len(loops)
    out = loops + (from_all.sum() - from_all) + np.bincount(source, extra, n)
    dangling = out < 1e-12
    rank = np.full(n, 1 / n)
    for _ in range(250):  # 0.85 to this power is below rounding
        flow = rank / np.where(dangling, np.inf, out)
        arriving = flow * loops + from_all * (flow.sum() - flow) + np.bincount(target, extra * flow[source], n)
        rank, before = (1 - DAMPING) / n + DAMPING * (arriving + rank[dangling].sum() / n), rank
        if np.abs(rank - before).sum() < 1e-14:
            break
    return rank, DAMPING * flow * loops


def _ratio(positive: Floats, negative: Floats) -> Floats:
    return positive / np.maximum(negative, 1)


@once
def _comparisons(tally: Tally) -> pl.DataFrame:
    """Comparisons between products: a row for each sentence and rival, with no rival for a superlative."""
    rival = pl.col("other_product_id")
    return (
        tally.beside(tally.comparisons, "product", "product_id")
        .filter(pl.col("superlative") | (rival != pl.col("product_id")))
        .select(*SENTENCE, "product", "preference", rival=pl.when(~pl.col("superlative")).then(rival))
        .unique()
    )


@once
def _sentences(tally: Tally) -> tuple[Floats, Floats]:
    """PS and NS, without mixed sentences or comparisons between products."""
    counted = pl.concat(
        batch.group_by(SENTENCE)
        .agg(ps=pl.col("polarity").min() > 0, ns=pl.col("polarity").max() < 0)
        .join(_comparisons(tally).lazy(), on=SENTENCE, how="anti")
        .group_by("review")
        .agg(pl.col("ps", "ns").sum())
        .collect()
        for batch in in_batches(tally.opinions)
    )
    counted = tally.beside(counted, "product")
    return tally.sum_by_product(counted, pl.col("ps")), tally.sum_by_product(counted, pl.col("ns"))


def graph(tally: Tally, chosen: Indices) -> Verdict:
    ranked = tally.products[chosen].select("product", "product_id")
    better, worse = pl.col("preference") == "better", pl.col("preference") == "worse"
    said = _comparisons(tally).join(ranked, on="product").filter(better | worse)
    # A rival with no reviews is a node too, though it isn't ranked. One that a filter left out is not.
    unreviewed = said.select(product_id="rival").drop_nulls().join(tally.products, on="product_id", how="anti")
    nodes = pl.concat([ranked.select("product_id"), unreviewed.unique().sort("product_id")]).with_row_index("node")
    pairs = (
        said.group_by("product_id", "rival")
        .agg(pc=better.sum(), nc=worse.sum())
        .join(nodes.rename({"node": "i"}), on="product_id")
        .join(nodes.rename({"node": "j", "product_id": "rival"}), on="rival")
        .sort("i", "j")
    )
    i, j = (pairs[end].to_numpy().astype(np.intp) for end in "ij")

    def by_node(by_product: Floats) -> Floats:
        return np.pad(by_product[chosen], (0, nodes.height - len(chosen)))

    superlatives = said.filter(pl.col("rival").is_null())
    best, worst = (by_node(tally.sum_by_product(superlatives, side)) for side in (better, worse))
    ps, ns = map(by_node, _sentences(tally))
    loops, from_all = _ratio(ps, ns), _ratio(best, worst)
    weights = _ratio(pairs["pc"].to_numpy() + best[i], pairs["nc"].to_numpy() + worst[i])
    rank, own = (values[: len(chosen)] for values in pagerank(loops, from_all, j, i, weights - from_all[i]))

    def parts() -> list[Part]:
        jump = (1 - DAMPING) / nodes.height
        return [
            Part("Every product's share", None, jump),
            Part("Its own reviews", None, own),
            Part("Passed on by other products", None, rank - own - jump),
        ]

    details = {
        "positive_sentences": ps.astype(np.intp),
        "negative_sentences": ns.astype(np.intp),
        "node_weight": loops,
        "superlative_weight": from_all,
    }
    return Verdict(
        Estimate(rank),
        parts,
        tie_break=loops[: len(chosen)],
        details={name: values[: len(chosen)] for name, values in details.items()},
        edges=pairs.select(source="rival", target="product_id", weight=weights, better="pc", worse="nc"),
    )


METHOD = Method(
    graph,
    title="Graph (Zhang)",
    meaning="Score is Zhang's PageRank: each product's share of 100, won in comparisons.",
    decimals=3,
)
