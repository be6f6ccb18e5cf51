"""The sizes past which gdviz refuses, so that time and memory stay bounded."""

MAX_FILE_BYTES = 100 * 1024**2
MAX_UNPACKED_BYTES = 400 * 1024**2  # of a workbook
UPLOAD_BUDGET = 1000 * 1024**2  # for all visitors' files, tables and models, unless the server sets another
MAX_SHEET_CELLS = 10_000_000  # each is a Python object on its way in
MAX_COLUMNS = 1000
MAX_ROWS = 2_000_000
TOP_ROWS = 1000  # that are searched for the start of the table
MAX_TERMS = 200  # besides the intercept
MAX_CELLS = 50_000_000  # rows × terms: 400 MB of numbers
MAX_DEGREE = 10
MAX_PENALTY = 1e30
MAX_STEPS = 10**9  # plain descent on all rows, for OLS and ridge, which jumps to any step
MAX_LOOPED_STEPS = 100_000  # every other method
MAX_BATCH_WORK = 10**10  # steps × rows in a batch × terms

# Squares of squares of the data must still fit in a float.
LARGEST_VALUE = 1e60
SMALLEST_SPREAD = 1e-60
MOST_CLASSES = 12  # in a column that is offered as a target
