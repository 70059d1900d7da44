"""How much input is taken at once, and how much is too much."""

BATCH_BYTES = 4_000_000
REVIEW_CHARS = 100_000
LINE_CHARS = 16_000_000  # one row of a table
DOCUMENT_BYTES = 500_000_000  # whatever can't be streamed: one JSON object, an XML file, a workbook
COLUMNS = 20_000
REPEATED_BYTES = 1_000_000_000  # of a document's table, in which each review repeats what it is nested in
NESTING = 64
ARCHIVE_NESTING = 3
# Text packs to about a fifth. Past the allowance, a file that unpacks to more than this many times its size is refused.
UNPACKED_RATIO = 200
UNPACKED_ALLOWANCE = 100_000_000
# A workbook may take this much memory, and this many times its unpacked size on top.
WORKBOOK_ALLOWANCE = 400_000_000
WORKBOOK_RATIO = 20
