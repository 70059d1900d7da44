"""A program that loads the workbook on its standard input within a number of bytes, and is killed if it can't.

Any other failure ends it with status 1, and is left for the real reading to report.
"""

import sys

if __name__ == "__main__":
    import fastexcel

    if sys.platform != "win32":  # Windows itself refuses memory that it doesn't have
        import resource

        allowed, (_, ceiling) = int(sys.argv[1]), resource.getrlimit(resource.RLIMIT_DATA)
        if ceiling == resource.RLIM_INFINITY or allowed < ceiling:
            resource.setrlimit(resource.RLIMIT_DATA, (allowed, ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = fastexcel.read_excel(sys.stdin.buffer.read())
    for name in book.sheet_names:
        book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
