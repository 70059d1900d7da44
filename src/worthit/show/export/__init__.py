"""Answers and tables written as JSON, CSV and Parquet."""
