"""Forms, printed records, ratings in words, and files with one review of each product."""

import csv
import io
import json

import pytest

from worthit.errors import WorthitError
from worthit.read import read

FILMS = ["Harbour Lights", "The Salt Road", "Nine Winters", "Marrow", "A Map of Tarn", "Low Orbit"]


def as_csv(records):
    out = io.StringIO()
    writer = csv.DictWriter(out, records[0])
    writer.writeheader()
    writer.writerows(records)
    return out.getvalue()


@pytest.mark.parametrize("group", ["comment_answers", "survey"])
@pytest.mark.parametrize("has_questions", [True, False])
def test_a_forms_answers_are_the_text_and_its_questions_are_not(group, has_questions, write, rows):
    def field(question, answer):
        return {"text": question, "value": answer} if has_questions else {"value": answer}

    def record(n):
        answers = {"love": field("What do you like?", f"Quick sync {n}"), "hate": field("And dislike?", "Slow search")}
        attributes = {"product_name": ["Brio", "Tarn"][n % 2], "star_rating": n + 2, group: answers}
        return {"id": f"7{n}", "type": "survey_responses", "attributes": attributes}

    found = rows(write("r.json", {"data": [record(n) for n in range(4)], "meta": {"record_count": 4}}))
    assert [(r["name"], r["rating"]) for r in found] == [("Brio", 2), ("Tarn", 3), ("Brio", 4), ("Tarn", 5)]
    assert found[0]["text"] == "Pros: Quick sync 0\nCons: Slow search"


@pytest.mark.parametrize("column", ["review", "payload"])
@pytest.mark.parametrize("printed", [json.dumps, repr, lambda review: repr([review])])
def test_a_cell_may_hold_the_whole_review(column, printed, write, rows):
    reviews = [{"sku": f"k{n % 2}", column: printed({"text": f"It's loud, {n}", "rating": n + 1})} for n in range(4)]
    found = rows(write("r.csv", as_csv(reviews)))
    assert [(r["product_id"], r["text"], r["rating"]) for r in found[:2]] == [
        ("k0", "It's loud, 0", 1),
        ("k1", "It's loud, 1", 2),
    ]


@pytest.mark.parametrize(
    ("column", "cells", "stars"),
    [
        ("rating", ["Excellent", "Very good", "Average", "terrible"], [5, 4.5, 3, 1]),
        ("Your rating of us", ["Very satisfied", "Dissatisfied"], [5, 2]),
        ("rating", ["five stars", "One star"], [5, 1]),
        ("given", ["Five stars", "two stars"], [5, 2]),
    ],
)
def test_a_rating_may_be_in_words(column, cells, stars, rows):
    found = rows([{"text": f"It boils in {n} minutes.", column: cell} for n, cell in enumerate(cells)])
    assert [r["rating"] for r in found] == stars


def test_a_number_says_more_than_its_word(rows):
    found = rows([{"text": "It boils.", "rating": word, "score": n} for word, n in (("Good", 7), ("Superb", 9))])
    assert [r["rating"] for r in found] == [3.5, 4.5]


def test_a_headline_made_from_the_score_is_not_the_customers(rows):
    stays = [("Exceptional", 10, ""), ("Very good", 8, "The pool"), ("Exceptional", 10, "The view"), ("Noisy", 6, "")]
    found = rows([{"title": title, "score": score, "liked": liked, "disliked": ""} for title, score, liked in stays])
    assert [(r["title"], r["text"]) for r in found] == [("", "Pros: The pool"), ("", "Pros: The view"), ("Noisy", "")]
    chosen = ["Excellent", "Great", "Very good"]
    assert [r["title"] for r in rows([{"title": t, "stars": 5, "text": f"Boils: {t}"} for t in chosen])] == chosen


@pytest.mark.parametrize("column", ["title", "name", "feature_film"])
def test_a_critic_names_each_product_in_its_one_review(column, rows):
    found = rows([{column: film, "review": f"I found {film} too long.", "score": 3} for film in FILMS])
    assert [r["product_id"] for r in found] == FILMS


def test_headlines_that_may_be_names_are_asked_about(rows):
    reviews = [{"title": film, "review": f"It is {n} hours too long.", "score": 3} for n, film in enumerate(FILMS)]
    with pytest.raises(WorthitError, match="'title' may name the product"):
        read([reviews])
    assert [r["product_id"] for r in rows(reviews, columns={"product_id": "title"})] == FILMS
    assert [r["title"] for r in rows(reviews, columns={"product_id": ""})] == FILMS
    assert len(rows([review | {"title": f"Good {review['title']}"} for review in reviews])) == 6


@pytest.mark.parametrize("content", ["", "sku,price\n", "[]", "{}"])
def test_an_empty_product_file_should_hold_products(content, write):
    with pytest.raises(WorthitError, match=r"holds (reviews or )?products"):
        read([[{"text": "It boils."}]], products=write("p.csv", content))


def test_a_manager_is_a_reviewer_among_other_jobs(rows):
    jobs = ["Manager", "Customer Service Agent"]
    assert len(rows([{"text": f"I liked week {n}.", "role": job} for n, job in enumerate(jobs)])) == 2


def test_a_signed_review_counts_once_though_its_date_is_vague(rows):
    page = [{"author": name, "date": "6 days ago", "text": "The fries were cold"} for name in ("Quill", "Tamsin")]
    assert len(rows(page * 2)) == 2


def test_a_sites_questions_and_warnings_are_not_the_customers_words(rows):
    stamp = " Review collected by and hosted on G2.com."
    form = f"What do you like best about Brio.ai?Quick sync{stamp}What do you dislike about Brio.ai?Slow search{stamp}"
    form += f"What problems is Brio.ai solving and how is that benefiting you?Our audits{stamp}"
    warning = "This review may contain spoilers."
    reviews = [{"text": text} for text in (form, warning, f"{warning} I can handle the truth. He lives.")]
    assert [r["text"] for r in rows(reviews)] == ["Pros: Quick sync\nCons: Slow search\n\nOur audits", "He lives."]
    assert read([reviews]).skipped == {"placeholder": 1}


def test_a_shops_stock_headlines_are_dropped_where_most_are_such(rows):
    stock = ["Terrific purchase", "Perfect product!", "Best in the market!", "Waste of money!", "Just wow!"]
    own = [f"Good for {n} cups" for n in range(5)]
    for titles, kept in (([*stock, own[0]], [""] * 5 + own[:1]), ([stock[0], *own], [stock[0], *own])):
        found = rows([{"sku": "k1", "title": title, "text": f"Day {n}."} for n, title in enumerate(titles)])
        assert [r["title"] for r in found] == kept


def test_a_hosts_review_of_a_guest_is_skipped():
    reviews = [{"type": kind, "text": f"Very tidy, {kind}."} for kind in ("host-to-guest", "guest-to-host")]
    assert read([reviews]).skipped == {"reply": 1}


@pytest.mark.parametrize(
    ("frame", "is_noted"),
    [("{} Sold and shipped by Brio", True), ("[This review was collected as part of a promotion.] {}", False)],
)
def test_a_sites_words_that_stay_in_most_texts_are_noted(frame, is_noted):
    texts = [frame.format(" ".join(f"word{n}{place}" for place in range(14))) for n in range(12)]
    assert any("If a site wrote that" in note for note in read([[{"text": t} for t in texts]]).notes) == is_noted


def test_a_product_that_was_scraped_under_two_made_up_ids_is_noted():
    texts = [f"We came on day {n} and the soup was as good as ever." for n in range(3)]
    reviews = [
        {"review_id": f"{sku}{n + 5}", "sku": sku, "name": "Cafe Brio", "text": text}
        for sku in ("a7", "b9")
        for n, text in enumerate(texts)
    ]
    assert "'a7' and 'b9' have one name" in read([reviews]).notes[0]


def test_a_recommendation_is_a_rating_under_any_name(rows):
    reviews = [{"ReviewText": f"good for {n} hours", "Review": "Not " * n + "Recommended"} for n in range(2)]
    assert [(r["title"], r["rating"]) for r in rows(reviews)] == [("", 5), ("", 1)]


def test_marks_that_were_not_taken_for_the_rating_are_noted():
    notes = read([[{"Zest": n % 3, "review": f"It runs for {n} hours."} for n in range(9)]]).notes
    assert "'Zest' doesn't look like each review's rating" in notes[0]


@pytest.mark.parametrize("differing", [{"brand": ["Brio", "Tarn"]}, {"price": [4, 5]}])
def test_rows_of_one_name_that_may_be_two_products_are_noted(differing, rows):
    [(column, cells)] = differing.items()
    reviews = [{"product": "Cold Brew", column: cell, "text": f"I liked it, at {cell}."} for cell in cells]
    assert "'Cold Brew' differ in brand or price" in read([reviews]).notes[0]
    found = rows(reviews, columns={"product_id": f"product+{column}"})
    assert [r["product_id"] for r in found] == [f"Cold Brew {cell}" for cell in cells]


def test_a_currency_is_found_under_a_longer_name():
    reviews = [{"sku": "k1", "text": "It boils.", "est_price": 18, "est_price_currency": "CAD"}]
    assert read([reviews]).products.select("price", "currency").row(0) == (18, "CAD")


def test_a_pages_stars_counts_and_badges_are_no_text(rows):
    texts = ["Rating: 4.0 out of 5", "(21 Reviews)", "trip verified    cold food", "Not verified by me"]
    assert [r["text"] for r in rows([{"review": text} for text in texts])] == ["cold food", "Not verified by me"]


def test_a_place_that_holds_countries_is_not_taken_for_the_product(rows):
    reviews = [{"Place": place, "review": f"I flew on day {n}."} for n, place in enumerate(["France", "Peru", "India"])]
    assert {r["product_id"] for r in rows([review | {"Airline": "Brio Air"} for review in reviews])} == {"Brio Air"}
    with pytest.raises(WorthitError, match="'Place' may name the product"):
        read([reviews])


def test_a_products_comments_are_a_review_each(write, rows):
    cafes = (
        '<restaurant name="Brio" rating="4">=<comment>Great soup.</comment><comment>Cold bread.</comment></restaurant>'
    )
    cafes += '<restaurant name="Tarn"><comment>I loved it.</comment></restaurant>'
    found = [(r["product_id"], r["text"]) for r in rows(write("r.xml", f"<all>{cafes}</all>"))]
    assert found == [("Brio", "Great soup."), ("Brio", "Cold bread."), ("Tarn", "I loved it.")]


def test_a_list_of_books_with_their_authors_is_a_product_file(rows):
    books = [{"id": n, "title": title, "author": "Ann Quill"} for n, title in enumerate(FILMS, 1)]
    assert [r["name"] for r in rows([{"book_id": 2, "text": "I liked it."}], books)] == [FILMS[1]]


@pytest.mark.parametrize(
    ("column", "cells"),
    [("city", ["Paris", "Tarn", "Brio Bay", "Marrow"]), ("type", ["kettle", "urn"] * 2), ("kind", ["Red", "Blue"] * 2)],
)
def test_a_file_of_one_product_names_the_columns_that_a_guess_ruled_out(column, cells):
    reviews = [{column: cell, "liked it": "yes", "text": f"I came on day {n}."} for n, cell in enumerate(cells)]
    [note] = read([reviews]).notes
    assert f"one product. If {column!r} tells products apart, add --column product_id=NAME" in note
    assert read([reviews], columns={"product_id": ""}).notes == []
    assert read([[review | {"sku": "k1"} for review in reviews]]).notes == []


def test_a_few_labels_are_no_unread_prose():
    parties = ["Family with young children", "Solo traveller"] * 3
    reviews = [{"sku": "k1", "party": party, "text": f"I liked day {n}."} for n, party in enumerate(parties)]
    assert read([reviews]).notes == []


@pytest.mark.parametrize(("column", "cell"), [("helpful_review", "12 / 24"), ("thanks", "12 people found this useful")])
def test_helpful_votes_are_known_by_their_values(column, cell, rows):
    assert rows([{"text": "It boils.", column: cell}])[0]["helpful_votes"] == 12


def test_an_id_with_one_review_under_each_is_asked_about(rows):
    pages = [{"_id": n, "reviews": [{"text": f"I liked day {n}.", "stars": 4}]} for n in range(8)]
    with pytest.raises(WorthitError, match="'_id' may name the product"):
        read([pages])
    assert len({r["product_id"] for r in rows([page | {"name": f"Urn {page['_id']}"} for page in pages])}) == 8


def test_an_address_is_no_author_and_a_byline_no_headline(rows):
    names = ["Quill", "Tamsin", "Marrow"]
    found = rows([{"name": n, "profile": f"https://example.com/{n}.png", "text": "I liked it."} for n in names])
    assert [(r["author"], r["title"]) for r in found] == [(name, "") for name in names]
    found = rows([{"author": name, "title": f"{name}May 2, 2024", "text": "I liked it."} for name in names])
    assert [r["title"] for r in found] == [""] * 3


def test_a_printed_record_of_the_product_is_not_its_name(write):
    facts = {"sku": "k1", "product": repr({"price": {"value": 29.5}}), "kettleName": "Brio"}
    corpus = read(write("r.csv", as_csv([facts | {"text": f"It boils in {n} minutes."} for n in range(3)])))
    assert corpus.products.select("name", "price").rows() == [("Brio", 29.5)]


def test_another_list_of_texts_is_noted_unless_it_quotes_the_reviews():
    reviews = [{"text": f"I liked day {n}.", "stars": 4} for n in range(3)]
    assert read([{"reviews": reviews, "quotes": [{"text": reviews[0]["text"]}]}]).notes == []
    [note] = read([{"reviews": reviews, "elsewhere": [{"text": "I bought one at a fair."}]}]).notes
    assert "the list 'elsewhere' was left unread" in note


def test_a_column_that_joins_all_the_parts_is_not_read_with_them(rows):
    parts = [{"body": f"I came in week {n}.", "pros": "Kind people", "cons": "Long hours"} for n in range(3)]
    found = rows([part | {"full_text": " ".join(part.values())} for part in parts])
    assert found[0]["text"] == "I came in week 0.\nPros: Kind people\nCons: Long hours"


def test_seconds_with_a_fraction_are_a_date(rows):
    assert str(rows([{"text": "It boils.", "tstamp_created": 1709251200.0}])[0]["date"]) == "2024-03-01"


@pytest.mark.parametrize(
    ("scraped", "text"),
    [
        ("[<p>Loud.</p>, <p>But quick.</p>]", "Loud.\n\nBut quick."),
        ("It boils in…\n\nIt boils in a minute.", "It boils in a minute."),
        ("It boils in…It boils in a minute.", "It boils in a minute."),
        ("It boils… It leaks.", "It boils… It leaks."),
        ("Loud. READ MORE Ann Quill, 2 May", "Loud."),
        ("I WILL READ MORE OF HER", "I WILL READ MORE OF HER"),
        ("It is loud.See more\n\nAbout us\nWe make kettles.", "It is loud."),
        ("It is... See more\nIt is loud.", "It is... See more\nIt is loud."),
        ("How does it pour?:\nVery well.", "Very well."),
        ("(Review text hidden)", None),
        ("259 ratings", None),
    ],
)
def test_what_a_page_puts_around_a_text_is_dropped(scraped, text, rows):
    found = rows([{"text": "It boils.", "title": "none"}, {"text": scraped}])
    assert [(r["title"], r["text"]) for r in found] == [("", kept) for kept in ("It boils.", text) if kept]


def test_a_long_signed_text_counts_once_though_one_copy_has_no_date(rows):
    review = {"author": "Quill", "text": "It boils in a minute, and it pours well. " * 3}
    assert len(rows([review, review | {"date": "2024-03-01"}])) == 1


def test_a_headline_does_not_make_a_short_text_one_review_of_two_products(rows):
    short = {
        "author": "Quill",
        "date": "2024-03-01",
        "title": "Fast excellent service",
        "text": "Fast excellent service",
    }
    reviews = [{"sku": sku} | review for sku in ("k1", "k2") for review in (short, {"text": f"I liked {sku}."})]
    assert len(rows(reviews)) == 4


def test_a_text_may_be_a_printed_list(write, rows):
    reviews = [{"title": repr(["Loud"]), "text": cell} for cell in (repr(["It's quick.", "It leaks...More"]), "10")]
    found = rows(write("r.csv", as_csv(reviews)))
    assert [(r["title"], r["text"]) for r in found] == [("Loud", "It's quick.\nIt leaks..."), ("Loud", "10")]


def test_a_scrapers_name_for_its_list_is_no_product(write, rows):
    assert rows(write("brio.json", {"selection1": [{"text": "It boils."}]}))[0]["product_id"] == "brio"


def test_a_count_of_likes_is_not_what_was_liked(rows):
    found = rows([{"text": f"It boils {n} cups.", "Likes": likes} for n, likes in enumerate(["4 likes", "1 like"])])
    assert [(r["text"], r["helpful_votes"]) for r in found] == [("It boils 0 cups.", 4), ("It boils 1 cups.", 1)]


def test_marks_under_the_name_of_a_yes_or_no_are_only_a_guess_at_the_rating():
    corpus = read([{"text": f"It boils {n} cups.", "Recommended": n} for n in (1, 2, 4)])
    assert any("'Recommended' was taken for the rating" in note for note in corpus.notes)


def test_a_review_whose_fields_are_each_a_list_of_one_is_read_with_the_others(write, rows):
    reviews = [{"title": ["Loud"], "text": text} for text in (["It boils.", "It leaks."], ["It is quick."])]
    assert [r["text"] for r in rows(write("r.json", reviews))] == ["It boils.\nIt leaks.", "It is quick."]


def test_a_few_later_remarks_are_not_the_originals_of_a_translation():
    def review(n):
        later = f"Después de {n} semanas la tapa ya no cierra bien" if n < 3 else None
        return {"text": f"Hierve {n} tazas muy bien", "translation": f"It boils {n} cups and is good", "later": later}

    assert any("'later' was left unread" in note for note in read([review(n) for n in range(8)]).notes)
