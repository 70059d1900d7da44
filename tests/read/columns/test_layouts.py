"""Each layout holds the same three reviews of two products, the way that some site or tool writes them."""

import csv
import io
import json
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest
import xlsxwriter

from worthit.errors import WorthitError
from worthit.read import read

REPLY = "Thank you for taking the time to write to us, we have passed your remarks on to the whole team here."
ABOUT = "A handsome kettle with a wide spout and a concealed element, made for busy kitchens of every size."
REVIEWS = [
    SimpleNamespace(
        n=n,
        id=product,
        name=name,
        text=text,
        title=title,
        stars=stars,
        who=who,
        day=date(2024, 3, day),
        epoch=int(datetime(2024, 3, day, 12, tzinfo=UTC).timestamp()),
        mean={"K100": 3.7, "K200": 4.2}[product],
    )
    for n, (product, name, text, title, stars, who, day) in enumerate(
        [
            ("K100", "Brio Kettle", "Boils fast and pours without a drip.", "Quick", 5, "Ann", 14),
            ("K100", "Brio Kettle", "The lid broke off after a week.", "Flimsy", 1, "Bob", 15),
            ("K200", "Tarn Kettle", "Quiet enough, and it looks good too.", "Nice", 4, "Cy", 16),
        ],
        7001,
    )
]
BY_PRODUCT = [REVIEWS[:2], REVIEWS[2:]]


def table(row, header=True):
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerows([list(row(REVIEWS[0]))] * header + [list(row(r).values()) for r in REVIEWS])
    return out.getvalue()


def lines(row):
    return "".join(json.dumps(row(r)) + "\n" for r in REVIEWS)


# ruff: noqa: E501
# fmt: off
LAYOUTS = {
    "trustpilot api": {"reviews": [
        {"id": r.n, "consumer": {"id": r.who, "displayName": r.who}, "businessUnit": {"id": r.id, "displayName": r.name},
         "stars": r.stars, "title": r.title, "text": r.text, "createdAt": f"{r.day}T10:00:00Z",
         "companyReply": {"text": REPLY, "createdAt": "2024-05-01T00:00:00Z"}} for r in REVIEWS]},
    "flipkart": table(lambda r: {"product_name": r.name, "product_price": "₹1,299", "Rate": r.stars, "Summary": r.title,
                                 "Review": r.text, "Date": f"{r.day:%d %b %Y}"}),
    "best buy": {"total": 3, "reviews": [
        {"id": r.n, "sku": r.id, "reviewer": [{"name": r.who}], "rating": float(r.stars), "title": r.title,
         "comment": r.text, "submissionTime": f"{r.day}T08:00:00"} for r in REVIEWS]},
    "apify amazon": [
        {"productAsin": r.id, "ratingScore": r.stars, "reviewTitle": r.title, "reviewDescription": r.text,
         "reviewedIn": f"Reviewed in Canada on {r.day:%B %d, %Y}", "isVerified": True, "totalCategoryRatings": 90,
         "product": {"title": r.name, "stars": r.mean, "description": ABOUT}} for r in REVIEWS],
    "apify maps": [
        {"placeId": r.id, "title": r.name, "totalScore": r.mean, "reviewsCount": 88, "name": r.who, "text": r.text,
         "publishAt": "a month ago", "publishedAtDate": f"{r.day}T01:00:00.000Z", "stars": r.stars, "rating": None,
         "responseFromOwnerText": REPLY, "reviewId": r.n} for r in REVIEWS],
    "outscraper": table(lambda r: {"query": "kettle", "name": r.name, "place_id": r.id, "rating": r.mean, "reviews": 88,
                                   "author_title": r.who, "review_text": r.text, "owner_answer": REPLY,
                                   "review_rating": r.stars, "review_timestamp": r.epoch}),
    "yotpo": {"response": {"bottomline": {"average_score": 3.9}, "products": [{"id": g[0].id, "name": g[0].name} for g in BY_PRODUCT],
                           "reviews": [{"id": r.n, "score": r.stars, "content": r.text, "title": r.title, "product_id": r.id,
                                        "created_at": f"{r.day}T00:00:00.000Z", "comment": {"content": REPLY},
                                        "user": {"display_name": r.who}} for r in REVIEWS]}},
    "shopify app": table(lambda r: {"product_handle": r.id, "state": "published", "rating": r.stars, "title": r.title,
                                    "author": r.who, "body": r.text, "reply": REPLY, "created_at": f"{r.day} 09:00:00 -0400",
                                    "replied_at": "2024-06-01 09:00:00 -0400"}),
    "woocommerce": [
        {"id": r.n, "date_created": f"{r.day}T00:00:00", "product_id": r.id, "product_name": r.name, "reviewer": r.who,
         "review": f"<p>{r.text}</p>\n", "rating": r.stars, "verified": True} for r in REVIEWS],
    "amazon 2023": lines(lambda r: {"rating": float(r.stars), "title": r.title, "text": r.text, "images": [], "asin": r.id,
                                    "parent_asin": "P" + r.id, "user_id": r.who, "timestamp": r.epoch * 1000}),
    "json-ld": {"@context": "https://schema.org", "@graph": [
        {"@type": "Product", "name": g[0].name, "sku": g[0].id, "description": ABOUT,
         "aggregateRating": {"ratingValue": g[0].mean, "reviewCount": 88},
         "review": [{"@type": "Review", "author": {"@type": "Person", "name": r.who}, "datePublished": str(r.day),
                     "reviewBody": r.text, "name": r.title,
                     "reviewRating": {"ratingValue": r.stars * 2, "bestRating": 10}} for r in g]} for g in BY_PRODUCT]},
    "graphql": {"data": {"products": {"edges": [
        {"node": {"id": g[0].id, "title": g[0].name, "rating": g[0].mean, "reviews": {"edges": [
            {"node": {"body": r.text, "rating": r.stars, "createdAt": str(r.day)}} for r in g]}}} for g in BY_PRODUCT]}}},
    "keyed by product": {g[0].id: [{"text": r.text, "stars": r.stars, "date": str(r.day)} for r in g] for g in BY_PRODUCT},
    "replies nested": [
        {"item": r.name, "message": r.text, "score": r.stars, "posted": str(r.day),
         "comments": [{"author": "Shop", "text": REPLY, "date": "2024-07-01"}] * 2} for r in REVIEWS],
    "pandas columns": {key: {str(i): str(getattr(r, field)) for i, r in enumerate(REVIEWS)}
                       for key, field in {"sku": "id", "text": "text", "stars": "stars", "date": "day"}.items()},
    "pandas split": {"columns": ["sku", "text", "stars", "date"], "index": [0, 1, 2],
                     "data": [[r.id, r.text, r.stars, str(r.day)] for r in REVIEWS]},
    "lists under a header": [["sku", "text", "stars", "date"], *([r.id, r.text, r.stars, str(r.day)] for r in REVIEWS)],
    "python literals": "".join(repr({"asin": r.id, "reviewText": r.text, "overall": float(r.stars), "seen": True,
                                     "reviewTime": f"{r.day:%m %d, %Y}"}) + "\n" for r in REVIEWS),
    "xml attributes": "<shop>" + "".join(
        f'<product id="{g[0].id}"><description>{ABOUT}</description>'
        + "".join(f'<review stars="{r.stars}" date="{r.day}">{r.text}</review>' for r in g) + "</product>"
        for g in BY_PRODUCT) + "</shop>",
    "xml rows": "<?xml version='1.0'?><rows>" + "".join(
        f"<row><sku>{r.id}</sku><body><![CDATA[{r.text}]]></body><stars>{r.stars}</stars><date>{r.day}</date></row>"
        for r in REVIEWS) + "</rows>",
    "blocks": "".join(f"product/productId: {r.id}\nreview/score: {r.stars}.0\nreview/time: {r.epoch}\nreview/text: {r.text}\n\n"
                      for r in REVIEWS),
    "wordy names": table(lambda r: {"Item Code": r.id, "Item Description": ABOUT, "Avg Rating": r.mean,
                                    "Stars Given": r.stars, "What The Customer Wrote": r.text, "Our Response": REPLY,
                                    "Date Left": str(r.day)}),
    "unknown names": table(lambda r: {"wat": r.id, "mening": r.text, "cijfer": r.stars, "wanneer": str(r.day)}),
    "no header": table(lambda r: dict(enumerate([r.id, r.stars, r.text, r.day])), header=False),
    "description as the review": table(lambda r: {"company": r.name, "name": r.who, "stars": r.stars,
                                                  "description": r.text, "date": str(r.day)}),
    "product's text beside the review": table(lambda r: {"product_id": r.id, "description": ABOUT, "product_rating": r.mean,
                                                         "feedback": r.text, "stars": r.stars, "date": str(r.day)}),
    "page address": table(lambda r: {"url": f"https://shop.example/products/{r.id}?page={r.n}", "content": r.text,
                                     "rating": f"{r.stars}.0 out of 5 stars", "date": f"{r.day:%d.%m.%Y}"}),
    "wrapped fields": {"results": [{"page_id": g[0].id, "rollup": {"average_rating": g[0].mean}, "reviews": [
        {"details": {"comments": r.text, "headline": r.title, "created_date": r.epoch * 1000, "merchant_response": REPLY},
         "metrics": {"rating": r.stars}} for r in g]} for g in BY_PRODUCT]},
    "reviews in a cell": "name,rating,reviews\n" + "".join(
        f'{g[0].name},{g[0].mean},"' + repr([{"text": r.text, "stars": r.stars, "date": str(r.day)} for r in g]) + '"\n'
        for g in BY_PRODUCT),
    "numbered columns": "sku," + ",".join(f"reviews/{i}/{f}" for i in "01" for f in ("text", "stars", "date")) + "".join(
        f"\n{g[0].id}" + "".join(f',"{r.text}",{r.stars},{r.day}' for r in g) for g in BY_PRODUCT),
    "survey": table(lambda r: {"Timestamp": f"{r.day:%m/%d/%Y} 9:00:00", "Which product did you buy?": r.id,
                               "How would you rate it?": r.stars, "Tell us about your experience": r.text}),
}
# fmt: on


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_reviews_that_it_holds(layout, write, rows):
    found = rows(write("export", LAYOUTS[layout]))
    assert [(r["text"], r["rating"], r["date"]) for r in found] == [(r.text, r.stars, r.day) for r in REVIEWS]
    assert [r["product_id"] for r in found] in ([r.id for r in REVIEWS], [r.name for r in REVIEWS])
    assert [r["name"] for r in found] in ([r.name for r in REVIEWS], [None] * 3)
    assert [r["author"] for r in found] in ([r.who for r in REVIEWS], [None] * 3)
    assert [r["title"] for r in found] in ([r.title for r in REVIEWS], [""] * 3)
    content = json.dumps(LAYOUTS[layout])
    assert ("Brio" in content, "Ann" in content) == (found[0]["name"] is not None, found[0]["author"] is not None)


def test_app_store_feed_is_one_product_named_after_its_file(write, rows):
    entries = [
        {"author": {"name": {"label": r.who}}, "im:rating": {"label": str(r.stars)}, "title": {"label": r.title}}
        | {"content": {"label": r.text, "attributes": {"type": "text"}}, "im:voteSum": {"label": "2"}}
        for r in REVIEWS
    ]
    found = rows(write("notes.json", {"feed": {"author": {"name": {"label": "Store"}}, "entry": entries}}))
    assert [(r["product_id"], r["author"], r["text"], r["rating"], r["helpful_votes"]) for r in found] == [
        ("notes", r.who, r.text, r.stars, 2) for r in REVIEWS
    ]


def test_separate_pros_and_cons_are_headed(write, rows):
    booking = (
        "Hotel_Name,Average_Score,Negative_Review,Positive_Review,Reviewer_Score\n"
        "Ritzy,8.4,Thin walls,Kind staff,7.5\nRitzy,8.4,No Negative,Good breakfast,10\n"
    )
    assert [(r["text"], r["rating"]) for r in rows(write("hotels.csv", booking))] == [
        ("Pros: Kind staff\nCons: Thin walls", 3.75),
        ("Pros: Good breakfast", 5),
    ]


def test_a_products_average_is_no_rating(write, rows):
    content = table(lambda r: {"sku": r.id, "rating": r.mean, "review": r.text})
    assert [r["rating"] for r in rows(write("r.csv", content))] == [None] * 3


@pytest.mark.parametrize("column", ["description", "seller_reply", "product_description"])
def test_a_description_or_reply_is_no_review(column, write):
    content = table(lambda r: {"sku": r.n, "name": r.name + str(r.n), "rating": r.mean, column: r.text})
    with pytest.raises(WorthitError, match="--column text=NAME"):
        read([write("r.csv", content)])


def test_two_columns_of_prose_need_the_flag(write, rows):
    path = write("r.csv", table(lambda r: {"sku": r.id, "eins": r.text, "zwei": f"My {r.title} friend said so too."}))
    with pytest.raises(WorthitError, match=r"'eins' or 'zwei'.*--column text=NAME"):
        read([path])
    assert rows(path, columns={"text": "Eins"})[0]["text"] == REVIEWS[0].text


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"txt": "text"}, "Did you mean text"),
        ({"staus": "text"}, "Did you mean status"),
        ({"zzz": "text"}, "Use one of: .*, status, score"),
        ({"text": "bdy"}, "has no such column"),
    ],
)
def test_a_wrong_column_is_named(columns, message, write):
    with pytest.raises(WorthitError, match=message):
        read([write("r.csv", "sku,text\na,Fine.\n")], columns=columns)


def test_a_key_first_seen_late_is_read(write, rows, monkeypatch):
    monkeypatch.setattr("worthit.read.limits.BATCH_BYTES", 5000)
    records = [{"sku": "a", "text": f"Review {i}"} for i in range(400)] + [
        {"sku": "a", "text": "Last", "vote": "1,204"}
    ]
    assert rows(write("r.jsonl", "\n".join(map(json.dumps, records))))[-1]["helpful_votes"] == 1204


def test_the_corpus_says_which_column_became_what(write):
    path = write("r.csv", "asin,reviewText,colour\na,Fine.,red\n")
    corpus = read([path])
    assert corpus.columns == {str(path): {"product_id": "asin", "text": "reviewText"}}
    assert corpus.headers == {str(path): ["asin", "reviewText", "colour"]}


def test_sheets_laid_out_alike_are_products_and_a_cover_sheet_is_none(tmp_path, rows):
    with xlsxwriter.Workbook(tmp_path / "r.xlsx") as book:
        book.add_worksheet("About").write_column(0, 0, [ABOUT, REPLY])
        for name in ("Brio", "Tarn"):
            sheet = book.add_worksheet(name)
            sheet.write_row(1, 1, ["Review", "Price", "Date"])
            sheet.write_row(2, 1, ["Fine", 12.999])
            sheet.write_datetime(2, 3, date(2024, 2, 1), book.add_format({"num_format": "dd/mm/yyyy"}))
    assert [(r["product_id"], r["price"], r["date"]) for r in rows(tmp_path / "r.xlsx")] == [
        (name, 12.999, date(2024, 2, 1)) for name in ("Brio", "Tarn")
    ]


def test_reviews_may_be_bare_strings_and_a_product_may_have_none(write, rows):
    listed = [{"name": g[0].name, "rating": g[0].mean, "reviews": [r.text for r in g]} for g in BY_PRODUCT]
    path = write("r.json", [*listed, {"name": "Rival", "reviews": []}])
    assert [(r["name"], r["text"], r["rating"]) for r in rows(path)] == [(r.name, r.text, None) for r in REVIEWS]
    assert "Rival" in read([path]).products["name"]


def test_amazon_2023_metadata_joins_by_parent(write):
    meta = [
        {"main_category": "Home, Garden", "title": g[0].name, "average_rating": 4.1, "description": [ABOUT]}
        | {"price": 12.999, "store": "Brio", "details": {"UPC": "1"}, "parent_asin": "P" + g[0].id}
        for g in BY_PRODUCT
    ]
    corpus = read([write("r", LAYOUTS["amazon 2023"]), meta], category="home, garden")
    assert corpus.products.select("product_id", "name", "brand", "price").rows() == [
        (g[0].id, g[0].name, "Brio", 12.999) for g in BY_PRODUCT
    ]


def test_remarks_and_colours_in_a_product_file_are_neither_reviews_nor_merges(write):
    listed = write(
        "p.csv", "sku,name,price,variants,remarks\na,Brio,5,Red|Blue,checked it\nb,Tarn,6,Red,to do\nTotal,,11,,\n"
    )
    corpus = read([listed, [{"sku": "a", "text": "Fine"}]])
    assert (corpus.rows, corpus.products["product_id"].to_list()) == (1, ["a", "b"])


def test_a_guessed_product_column_is_noted_and_can_be_refused(write):
    path = write("r.csv", table(lambda r: {"kettle": r.name, "review": r.text}))
    assert "'kettle' was taken to name the product" in read([path]).notes[0]
    assert read([path], columns={"product_id": ""}).products["product_id"].to_list() == ["r"]
