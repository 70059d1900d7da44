"""Products named as people name them."""

import polars as pl


class Names:
    def __init__(self, products: pl.DataFrame) -> None:
        self.products = products

    def find(self, sentences: pl.DataFrame) -> pl.DataFrame:
        """Given `row`, `text` and the reviewed `product_id`: `row`, `start`, `end` (characters) and `product_id`."""
        return pl.DataFrame(schema={"row": pl.UInt32, "start": pl.Int64, "end": pl.Int64, "product_id": pl.String})
