"""One product's findings, packed for the page's scripts. They hold no review's id, and their quotes come as a topic."""

from collections.abc import Sequence

from worthit.answer.figures import Row
from worthit.answer.findings.costs import fix_first
from worthit.answer.findings.counts import Counted, counted_each
from worthit.answer.findings.findings import Finding, Findings, sections
from worthit.answer.findings.spread import spread
from worthit.answer.findings.wording import share_text
from worthit.answer.listing.features import FIXES
from worthit.answer.ranked import Ranked
from worthit.wording import count


def packed_findings(ranking: Ranked, found: Findings) -> Row:
    return packed_findings_of_each(ranking, [found])[0]


def packed_findings_of_each(ranking: Ranked, each: Sequence[Findings]) -> list[Row]:
    """Each is of one product."""
    counts = counted_each(ranking, [found.product for found in each if found.product is not None])
    return [_packed(ranking, *its_own) for its_own in zip(each, counts, fix_first(counts), strict=True)]


def _packed(ranking: Ranked, found: Findings, counts: Counted, fixes: list[Row]) -> Row:
    ways, each = spread(ranking, counts)

    def packed(finding: Finding) -> Row:
        own = each[finding.side, finding.text]
        return shown_finding(finding) | {"notes": finding.notes + own["notes"], "counts": own["counts"]}

    return {
        "summary": found.summary,
        "legend": found.legend,
        "sections": [
            {"heading": heading, "findings": [*map(packed, findings)]}
            for heading, findings in sections(found.findings).items()
        ],
        "ways": ways,
        "fix_first": [{"text": fix["text"], "why": fix["why"]} for fix in fixes[:FIXES]],
    }


def shown_finding(finding: Finding) -> Row:
    return {
        "text": finding.text,
        "side": "positive" if finding.side == "praise" else "negative",
        "hazard": finding.hazard,
        "share": finding.share,
        "others": finding.others,
        "figures": f"{share_text(finding.share)} · {count(finding.reviews, 'review')}",
        "others_figure": "" if finding.others is None else f"others {share_text(finding.others)}",
    }
