"""What scrapers and spreadsheets leave in a file, beside the reviews."""

from datetime import date

import pytest

from worthit.read import read


def eight(row):
    """Four reviews each of two products: `row` takes the review's number and the product's."""
    return [{"text": f"It boils in {n} minutes."} | row(n, n // 4) for n in range(8)]


@pytest.mark.parametrize(
    "row",
    [
        lambda n, p: {"name": f"Kettle {p}", "rating": [4.3, 3.9][p]},
        lambda n, p: {"kettle": f"Kettle {p}", "rating": [4.3, 3.9][p]},
        lambda n, p: {"sku": f"k{p}", "rating": [4.5, 4.0][p]},
        lambda n, p: {"sku": f"k{p}", "rating": [5, 4][p], "number_of_ratings": 120},
        lambda n, p: {"sku": f"k{p}", "score": 0.91 + n / 100, "label": "POSITIVE"},
    ],
)
def test_an_average_or_a_confidence_is_no_rating(row, rows):
    assert [r["rating"] for r in rows(eight(row))] == [None] * 8


def test_the_reviews_own_rating_is_found_behind_an_average(rows):
    found = rows(eight(lambda n, p: {"name": f"Kettle {p}", "rating": [4.3, 3.9][p], "score": n % 5 + 1}))
    assert [r["rating"] for r in found] == [1, 2, 3, 4, 5, 1, 2, 3]


@pytest.mark.parametrize(("now", "then"), [("timestamp", "review_posted_date"), ("date", "written")])
def test_the_day_of_the_download_is_not_the_reviews(now, then, rows):
    found = rows(eight(lambda n, p: {now: f"2025-01-01T10:00:0{n}Z", then: f"2024-03-1{n}"}))
    assert [r["date"] for r in found] == [date(2024, 3, 10 + n) for n in range(8)]


def test_the_page_that_was_scraped_names_the_product(rows):
    found = rows(eight(lambda n, p: {"start-url": f"https://maps.example/cafe-{p}?page={n % 2}", "title": f"Cafe {p}"}))
    assert [(r["product_id"], r["title"]) for r in found[3:5]] == [("Cafe 0", ""), ("Cafe 1", "")]
    found = rows(eight(lambda n, p: {"start-url": f"https://maps.example/cafe-{p}?page={n % 2}"}))
    assert {r["product_id"] for r in found} == {"maps.example/cafe-0", "maps.example/cafe-1"}


@pytest.mark.parametrize(
    ("column", "cell", "price", "currency"),
    [
        ("price", "Was $30, now $20", 20, "USD"),
        ("price", "Regular $30.00", 30, "USD"),
        ("price", "$30.00$20.00", 20, "USD"),
        ("price", "C $9 to C $5", 5, "CAD"),
        ("price", "Save 20% $15.99", 15.99, "USD"),
        ("price", "-12% $44.00", 44, "USD"),
        ("price", "$5 off $44.00", 44, "USD"),
        ("price", "$12.99 ($0.54/oz)", 12.99, "USD"),
        ("price", "$19.99 + $5 shipping", 19.99, "USD"),
        ("price_cents", "1999", 19.99, None),
    ],
)
def test_a_price_among_a_pages_other_words(column, cell, price, currency):
    products = read([[{"sku": "a", "text": "Fine.", column: cell}]]).products
    assert products.select("price", "currency").row(0) == (pytest.approx(price), currency)


@pytest.mark.parametrize(("cell", "rating"), [("★★★½", 3.5), ("4½", 4.5), ("3 1/2 stars", 3.5), ("****", 4)])
def test_half_stars_and_asterisks(cell, rating, rows):
    assert rows([{"text": "Fine.", "rating": cell}])[0]["rating"] == rating


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("The media could not be loaded.\n Works well.READ MORE", "Works well."),
        ("Works well... Read more", "Works well..."),
        ("It works well and … More", "It works well and …"),
        ("Works well. See more", "Works well."),
        ("Less is More", "Less is More"),
        ("It made my son read more", "It made my son read more"),
        ("It doesnâ€™t work", "It doesn’t work"),
    ],
)
def test_the_pages_words_and_garbled_apostrophes_leave_the_text(cell, text, rows):
    assert rows([{"text": cell}])[0]["text"] == text


def test_a_column_of_text_beside_an_unnamed_index(write, rows):
    assert [r["text"] for r in rows(write("r.csv", ",review\n0,Works well\n1,Leaks\n"))] == ["Works well", "Leaks"]


def test_names_tell_apart_the_products_whose_ids_a_spreadsheet_rounded():
    named = eight(lambda n, p: {"ean": "8.80609E+12", "product_name": f"Kettle {p}"})
    assert read([named]).products["product_id"].to_list() == ["Kettle 0", "Kettle 1"]
    assert "rounded the id 8.80609E+12" in read([eight(lambda n, p: {"ean": "8.80609E+12"})]).notes[0]


@pytest.mark.parametrize("ids", [("007", "7"), ("AB1", "ab1")])
def test_ids_that_look_alike_stay_apart_and_are_noted(ids):
    corpus = read([eight(lambda n, p: {"sku": ids[p]})])
    assert tuple(corpus.products["product_id"]) == ids and " and ".join(ids) in corpus.notes[0]


@pytest.mark.parametrize("files", [["reviews.csv"], ["page1.csv", "page2.csv"]])
def test_a_folder_for_each_product(files, write, tmp_path):
    for name in ("Brio", "Tarn"):
        for file in files:
            write(f"{name}/{file}", f"stars,text\n5,A fine {name} on {file}\n")
    assert read([tmp_path]).products["product_id"].to_list() == ["Brio", "Tarn"]


def test_a_file_named_for_a_listed_product_joins_it(write):
    corpus = read([write("k1_reviews.csv", "text\nFine.\n"), write("p.csv", "sku,name,price\nk1,Brio,5\n")])
    assert corpus.products.select("product_id", "name").rows() == [("k1", "Brio")]


def test_a_shops_export_with_a_row_for_each_variant_holds_no_reviews(write):
    export = (
        "Handle,Title,Body (HTML),Vendor,Variant SKU,Variant Price\n"
        "brio,Brio,<p>A fine kettle for every kitchen.</p>,Acme,B-R,30\nbrio,,,,B-B,28\n"
        "tarn,Tarn,<p>A glass kettle with a light.</p>,Acme,T-R,45\n"
    )
    corpus = read([write("p.csv", export), [{"product_handle": "brio", "body": "Boils fast."}]])
    assert corpus.rows == 1
    assert corpus.products.select("product_id", "name", "price").rows() == [("brio", "Brio", 28), ("tarn", "Tarn", 45)]


@pytest.mark.parametrize("blank", ["0", "-1", "-", "none"])
def test_products_with_no_parent_are_not_siblings(blank):
    assert read([eight(lambda n, p: {"sku": f"k{p}", "parent_id": blank})]).products.height == 2


def test_an_id_that_starts_again_for_each_product_names_none():
    corpus = read([eight(lambda n, p: {"id": n % 4 + 1, "product": f"Kettle {p}"})])
    assert corpus.products["product_id"].to_list() == ["Kettle 0", "Kettle 1"]


@pytest.mark.parametrize("column", ["product", "sku"])
def test_an_accent_is_the_same_however_it_is_stored(column):
    corpus = read([eight(lambda n, p: dict.fromkeys((column, "city"), ["Caf\u00e9", "Cafe\u0301"][p]))])
    assert {*corpus.products["product_id"], *corpus.extras["city"]} == {"Caf\u00e9"}


@pytest.mark.parametrize(
    ("column", "given", "stars"),
    [
        ("Rating (out of 10)", [4, 5], [2, 2.5]),
        ("score_1_10", [4, 5], [2, 2.5]),
        ("Stars (1-5)", [4, 5], [4, 5]),
        ("rating", [9, 2], [4.5, 1]),
        ("rating", [9.6, 7.6], [4.8, 3.8]),
        ("rating", [1, 0, -1], [5, 3, 1]),
    ],
)
def test_the_scale_is_told_by_the_columns_name_or_its_values(column, given, stars, rows):
    assert [r["rating"] for r in rows([{"text": f"It is number {n}.", column: n} for n in given])] == stars


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r"b'It\xe2\x80\x99s quiet.'", "It’s quiet."),
        (r"Quiet.\nIt\u2019s fast \ud83d\ude00", "Quiet.\nIt’s fast 😀"),
        (r"It saves to C:\new\xbox", r"It saves to C:\new\xbox"),
        ('Quiet<span style="display: none">, not</span>.', "Quiet."),
    ],
)
def test_a_programs_escapes_and_hidden_words_go(cell, text, rows):
    assert rows([{"text": cell}])[0]["text"] == text


def test_reviews_joined_by_bars_in_one_cell_are_parted(write, rows):
    found = rows(write("k.csv", "sku,title,top_reviews\nk1,Brio Kettle,It is quiet. || The lid is stiff.\n"))
    assert [(r["name"], r["text"]) for r in found] == [
        ("Brio Kettle", "It is quiet."),
        ("Brio Kettle", "The lid is stiff."),
    ]


def test_a_page_that_was_saved_twice_repeats_its_shorter_reviews_too(rows):
    long, telling = "It boils fast, and " * 6 + "that is all.", "The lid is stiff, but it pours without a drip."
    assert [r["text"] for r in rows([{"text": t} for t in (long, telling, "Good")] * 2)] == [
        long,
        telling,
        "Good",
        "Good",
    ]
    assert len(rows([{"text": telling}] * 2)) == 2


def test_a_page_of_short_anonymous_reviews_that_was_saved_again_counts_once(rows):
    page = ["Good", "Good", "Nice lid", "Too loud", "It leaks", "Love it", "Boils fast"]
    others = [f"Used it {n} times" for n in range(20)]
    assert sorted(r["text"] for r in rows([{"text": t} for t in page * 3 + others])) == sorted(page + others)
    by_chance = [text for times, text in enumerate(page[1:], 2) for _ in range(times)]
    assert len(rows([{"text": t} for t in by_chance])) == len(by_chance)


def test_listings_that_share_a_first_id_and_its_telling_text_are_one():
    texts = [f"The lid is stiff, but it boils in {n} minutes or so." for n in range(3)]
    assert read([[{"pid": p, "rid": n, "text": t} for p in "ab" for n, t in enumerate(texts, 1)]]).products.height == 1


def test_a_heading_as_the_parent_of_unnamed_listings_is_a_category():
    assert read([eight(lambda n, p: {"sku": f"k{p}", "parent_id": "Home & Kitchen"})]).products.height == 2


def test_no_street_or_person_stays_with_a_review():
    other = {"deliver_to": "4 Mill Lane, Hull", "who": "Susan Okafor", "finish": "Red"}
    extras = read([eight(lambda n, p: {"sku": "k", **other})]).extras.drop("review")
    assert {cell for row in extras.rows() for cell in row if cell} == {"Red"}


def test_a_writers_count_of_reviews_is_not_the_products():
    assert read([eight(lambda n, p: {"sku": f"k{p}", "total_reviews": n})]).products["site_reviews"].count() == 0


def test_cons_that_say_there_are_none_are_dropped(rows):
    none = [
        "I couldn't find anything bad",
        "No cons with this kettle",
        "None found as of now",
        "Can’t really think of any",
        "Everything was perfect!",
        "Nothing, we loved it all",
    ]
    real = ["Didn't see any savings", "No lid with this kettle", "I can't find the switch", "Everything was awful"]
    found = rows([{"pros": "Quick", "cons": cell} for cell in none + real])
    assert [r["text"] for r in found] == ["Pros: Quick"] * 6 + [f"Pros: Quick\nCons: {cell}" for cell in real]


@pytest.mark.parametrize("column", ["model_number", "cottage_code"])
def test_the_record_that_reviews_are_nested_in_is_their_product(column, write, rows):
    nested = [{column: f"k{p}", "reviews": eight(lambda n, _: {"rating": 4})[4 * p :][:4]} for p in (0, 1)]
    assert [r["product_id"] for r in rows(write("r.json", nested))] == ["k0"] * 4 + ["k1"] * 4


def test_a_feeds_items_are_the_reviews_and_its_own_description_is_not(write, rows):
    item = "<item><description>I like cup {0}.</description><pubDate>2024-03-1{0}</pubDate><rating>4</rating></item>"
    head = "<title>Brio Tea</title><description>All of the reviews for Brio Tea.</description>"
    found = rows(write("r.xml", f"<rss><channel>{head}{item.format(1)}{item.format(2)}</channel></rss>"))
    assert [(r["text"], r["date"].day, r["name"]) for r in found] == [
        (f"I like cup {n}.", 10 + n, "Brio Tea") for n in (1, 2)
    ]


@pytest.mark.parametrize("other", [lambda n: {"score": 1.6e9 + n}, lambda n: {"rating_range": n % 3 + 1}])
def test_a_sort_key_or_a_band_leaves_the_rating_alone(other, rows):
    assert [r["rating"] for r in rows(eight(lambda n, p: {"rating": 4 + p, **other(n)}))] == [4] * 4 + [5] * 4


def test_votes_against_are_not_helpful_votes(rows):
    assert {r["helpful_votes"] for r in rows(eight(lambda n, p: {"helpful_no": 1, "helpful_ayes": 6}))} == {6}


def test_trustpilots_stamp_is_not_the_customers(rows):
    assert rows([{"text": "Never again!March 3, 2025Unprompted review"}])[0]["text"] == "Never again!"


@pytest.mark.parametrize(("time", "expected"), [("15:52:35", None), ("00:00:00", date(2025, 6, 2))])
def test_the_second_in_which_all_rows_were_saved_is_no_date(time, expected, rows):
    assert {r["date"] for r in rows(eight(lambda n, p: {"created_at": f"2025-06-02 {time}"}))} == {expected}


def test_a_buttons_title_and_a_count_of_votes_are_not_the_customers_words(write, rows):
    reviews = eight(lambda n, p: {"more": {"title": "Show more"}, "rating": 4})
    found = rows(write("r.json", [*reviews, {"text": "12 people found this helpful"}]))
    assert [r["title"] for r in found] == [""] * 8


@pytest.mark.parametrize("column", ["roomInfo", "booked"])
def test_what_was_booked_is_not_the_text_beside_pros_and_cons(column, rows):
    found = rows([{column: f"Garden view suite {n}", "liked": "The pool", "rating": 4} for n in range(4)])
    assert {r["text"] for r in found} == {"Pros: The pool"}


def test_a_space_after_a_closing_quote_is_no_text(write, rows):
    assert [r["text"] for r in rows(write("r.csv", 'sku,text\na,"" \na,"Boils fast" \n'))] == ["Boils fast"]


@pytest.mark.parametrize(
    ("scraped", "text"),
    [
        ("Too loudToo loud. It wakes the house.", "Too loud. It wakes the house."),
        ("It leaks.It leaks at the lid.", "It leaks at the lid."),
        ("It is good.It is good.It is good.", "It is good.It is good.It is good."),
        ("GiGi was a fine host.", "GiGi was a fine host."),
        ("My old MacBook was quieter.", "My old MacBook was quieter."),
        ("...And then it leaked.", "...And then it leaked."),
    ],
)
def test_a_headline_that_runs_into_the_same_words_is_dropped(scraped, text, rows):
    assert rows([{"text": scraped}])[0]["text"] == text


def test_rows_of_names_among_the_texts_are_no_reviews():
    texts = [f"It boils {n} cups." for n in range(12)]
    corpus = read([{"review": text} for text in [*texts, "Tamsin Q.", "Odile R R.", "Kevin"]])
    assert (corpus.reviews.height, corpus.skipped) == (12, {"no_text": 3})
    assert read([{"review": text} for text in [texts[0], "Grade A."]]).reviews.height == 2


@pytest.mark.parametrize("step", [1, -1])
def test_a_copy_with_its_headline_in_front_counts_once(step, rows):
    text = "The lid is stiff, but it pours without a drip."
    found = rows([{"text": text}, {"text": f"A fine kettle\n\n{text}", "date": "2024-03-01"}][::step])
    assert [(r["text"], r["date"]) for r in found] == [(f"A fine kettle\n\n{text}", date(2024, 3, 1))]


def test_reviews_that_share_only_a_footer_stay_apart(rows):
    footer = "Sent from the Brio app, which anyone may download."
    assert len(rows([{"text": text} for text in (f"Too loud\n{footer}", f"Quiet\n{footer}", footer)])) == 3


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({"Month": "April", "year": 2024}, date(2024, 4, 1)),
        ({"review_day": 27, "review_month": 5, "review_year": 2024.0}, date(2024, 5, 27)),
        ({"year": 1962}, None),
        ({"release_year": 1962, "release_month": 9}, None),
    ],
)
def test_a_date_may_be_split_over_columns(parts, expected, rows):
    assert {r["date"] for r in rows(eight(lambda n, p: parts))} == {expected}


@pytest.mark.parametrize("blank", [None, ""])
def test_a_day_without_its_month_is_no_date(blank, rows):
    found = rows(eight(lambda n, p: {"year": "2024", "month": "3" if n else blank, "day": "7"}))
    assert [r["date"] for r in found] == [None, *[date(2024, 3, 7)] * 7]


@pytest.mark.parametrize("column", ["critic_id", "Student_ID"])
def test_a_critic_or_a_student_is_the_author(column, rows):
    assert [r["author"] for r in rows(eight(lambda n, p: {column: f"u{n % 4}"}))] == ["u0", "u1", "u2", "u3"] * 2


@pytest.mark.parametrize("column", ["product_name", "product_slug"])
def test_a_row_with_no_id_goes_by_the_other_column_that_names_its_product(column, rows):
    ids = ["k1", "k1", "k1", None, None, None, None, None]
    found = rows(eight(lambda n, p: {"product_id": ids[n], column: ["brio", "tarn"][p]}))
    assert [r["product_id"] for r in found] == ["k1"] * 4 + ["tarn"] * 4


@pytest.mark.parametrize(
    "row",
    [
        lambda n, p: {"had_product_for": ["1-2 years", "6-12 months"][p]},
        lambda n, p: {"span": f"Almost {n + 2} years using the app"},
        lambda n, p: {"platform": ["Google Play", "App Store"][p]},
        lambda n, p: {"territory": ["PER", "NOR"][p]},
    ],
)
def test_how_long_it_was_used_or_where_a_review_was_posted_raises_no_doubt(row):
    corpus = read([eight(row)])
    assert (corpus.products.height, corpus.notes, corpus.extras.width) == (1, [], 2)


def test_platforms_that_their_own_reviews_name_may_be_the_products():
    names = ["Brio", "Tarn"]
    corpus = read([eight(lambda n, p: {"platform": names[p], "text": f"{names[p]} kept me waiting {n} minutes."})])
    assert "If 'platform' tells products apart" in corpus.notes[0]


@pytest.mark.parametrize("title", ["Tarn", "The Great Tarn"])
def test_a_title_that_all_of_a_products_reviews_share_is_its_name(title, rows):
    found = rows(eight(lambda n, p: {"app_id": 7, "title": title}))
    assert {(r["name"], r["title"]) for r in found} == {(title, "")}


@pytest.mark.parametrize(
    "wrapped",
    [
        lambda tag, points: {tag: [{"comment": point} for point in points]},
        lambda tag, points: {tag: points},
        lambda tag, points: [{"id": n, "text": point} for n, point in enumerate(points)],
    ],
)
def test_the_points_under_pros_and_cons_are_no_reviews_of_their_own(wrapped, rows):
    sides = {"pros": wrapped("pro", ["Boils fast", "Quiet"]), "cons": wrapped("con", ["Stiff lid", "Short cord"])}
    (found,) = rows([{"reviews": [{"rating": 4, **sides}]}])
    assert (found["rating"], found["text"]) == (4, "Pros: Boils fast\nQuiet\nCons: Stiff lid\nShort cord")


@pytest.mark.parametrize(
    ("scraped", "own"),
    [
        ("A quiet room.Stayed in May 2024", "A quiet room."),
        ("A quiet room\nDate of stay: March 2023", "A quiet room"),
        ("Late again. Date of experience: 12 June 2024", "Late again."),
        ("Stayed in May 2024 and loved it", "Stayed in May 2024 and loved it"),
        ("Awful bed. Stayed in Room 1204", "Awful bed. Stayed in Room 1204"),
        ("Great hotel. Visited Paris 2019", "Great hotel. Visited Paris 2019"),
        ("It has leaked since May 2024", "It has leaked since May 2024"),
        ("TITLE: Too loud | TEXT: It wakes the baby.", "Too loud\nIt wakes the baby."),
        ("Summary: too loud | too slow", "Summary: too loud | too slow"),
    ],
)
def test_a_dateline_and_the_labels_of_fields_are_cut(scraped, own, rows):
    assert rows([{"text": scraped}])[0]["text"] == own


@pytest.mark.parametrize(
    ("frame", "phrase"),
    [
        ("Buyer said: {text}", "Buyer said:"),
        ("4.{n} {text}", "4.0"),
        ("{text} Ann, 1/{n}/24", "1/0/24"),
        ("{text} Stayed in May 202{n}", None),
        ("Pros: {text}", None),
    ],
)
def test_a_label_or_a_date_that_stays_at_an_end_of_most_texts_is_noted(frame, phrase):
    parts = ["lid", "cord", "spout", "base", "handle", "filter", "switch", "light", "gauge", "box"]
    notes = read([{"text": frame.format(n=n, text=f"I like the {part}.")} for n, part in enumerate(parts)]).notes
    assert [f"have {phrase!r}" in note for note in notes] == ([True] if phrase else [])


@pytest.mark.parametrize("key", ["review_00{}", "accounts/1/locations/2/reviews/Ab{}"])
def test_a_name_that_is_the_key_of_a_review_is_its_id(key, rows):
    found = rows(eight(lambda n, p: {"name": key.format(n), "reviewer": f"u{n}"}))
    assert [r["review_id"] for r in found] == [key.format(n) for n in range(8)]
    assert len({(r["product_id"], r["title"]) for r in found}) == 1


def test_stars_under_a_name_for_pros_are_the_rating(rows):
    texts = {5: "Great kettle, I love it", 1: "Terrible, it broke"}
    found = rows([{"Review": f"{texts[stars]} on day {n}.", "Liked": stars} for n, stars in enumerate([5, 1] * 6)])
    assert [r["rating"] for r in found] == [5, 1] * 6


def test_a_hosts_name_is_not_kept():
    assert read([eight(lambda n, p: {"hostName": "Odile"})]).extras.width <= 1
