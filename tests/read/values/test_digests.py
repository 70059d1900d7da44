from xxhash import xxh3_64_intdigest


def test_the_cache_key_and_a_made_id_are_as_documented(rows):
    (row,) = rows([{"product_id": "k1", "title": "Café", "text": "Good lid.", "date": "2024-02-01", "rating": 4}])
    digest = xxh3_64_intdigest("Café\0Good lid.".encode())
    made = xxh3_64_intdigest("\0".join(["k1", str(digest), "", "2024-02-01", "4.0"]).encode())
    assert (row["digest"], row["review_id"]) == (digest, f"r{made}")
