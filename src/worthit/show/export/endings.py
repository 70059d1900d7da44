"""The format that each file ending stands for. The first is a command's default."""

RANKING = {".txt": "table", ".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}
ANSWER = {".txt": "table", ".json": "json"}
REVIEWS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".parquet": "parquet"}
PRODUCTS = {".csv": "csv"} | REVIEWS
