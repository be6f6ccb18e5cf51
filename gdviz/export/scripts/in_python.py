"""A run as a script for NumPy and pandas."""

from gdviz.export.scripts.answers import Answer
from gdviz.export.scripts.recipe import (
    HOLD_OUT,
    NO_ANSWER,
    NOT_THE_MINIMUM,
    OTHER_DATA,
    RIDGE,
    UNGUARD,
    Recipe,
    paragraphs,
    sequence,
)
from gdviz.export.tables import guarded

INDENT = "    "
SCALINGS = {  # the centre and the spread of the values in {0}
    "standard": ("{0}.mean(axis=0)", "{0}.std(axis=0, ddof=1)"),
    "standard_ddof0": ("{0}.mean(axis=0)", "{0}.std(axis=0)"),
    "minmax": ("{0}.min(axis=0)", "np.ptp({0}, axis=0)"),
}


def python_script(recipe: Recipe) -> str:
    imports = [*recipe.heading("Python"), "import sys", "import numpy as np", "import pandas as pd"]
    parts = [_read, _matrices, _verify, _hold_out, _scale, _functions, _shuffler, _descend]
    parts += [_exact, _measure, _unscale, _report]
    return paragraphs(imports, *(part(recipe) for part in parts))


def python_string(text: str) -> str:
    """A user's text as a string that stays on one line, whatever it holds."""
    return '"' + "".join('\\"' if letter == '"' else repr(letter)[1:-1] for letter in text) + '"'


def _read(recipe: Recipe) -> list[str]:
    design = recipe.design
    options = ['"data.csv"']
    texts = recipe.texts
    if texts:  # so that 007 and NA stay as they are
        names = dict.fromkeys(name for text in texts for name in (text.name, guarded(text.name)))
        options += ["dtype={" + ", ".join(f"{python_string(name)}: str" for name in names) + "}"]
        options += ["keep_default_na=False"]
        if design.chosen.with_gaps:
            options += [f"na_values=[{', '.join(map(python_string, recipe.blanks))}]"]
    lines = [f"other_data = {OTHER_DATA}", *sequence("data = pd.read_csv(", options, ")", INDENT)]
    if "" in design.chosen.names:  # pandas makes up a name for a column that has none
        lines += ['data.columns = data.columns.str.replace(r"^Unnamed: \\d+$", "", regex=True)']

    if pairs := _unguarded(design.chosen.names):
        lines += [UNGUARD, *sequence("data = data.rename(columns={", pairs, "})", INDENT)]
    lines += sequence("if not set(data) >= {", map(python_string, recipe.names), "}:", INDENT)
    lines += [f"{INDENT}sys.exit(other_data)"]
    for text in texts:
        if pairs := _unguarded(list(text.levels)):
            column = f"data[{python_string(text.name)}]"
            lines += [UNGUARD, *sequence(f"{column} = {column}.replace({{", pairs, "})", INDENT)]
    if design.chosen.with_gaps:
        lines += sequence(
            "data = data.dropna(subset=[", map(python_string, design.chosen.with_gaps), "])", INDENT
        )
    return lines


def _unguarded(texts: list[str]) -> list[str]:
    return [
        f"{python_string(guarded(text))}: {python_string(text)}" for text in texts if guarded(text) != text
    ]


def _matrices(recipe: Recipe) -> list[str]:
    patterns = "data[{}]", "data[{}].astype(float) ** {}", "data[{}] == {}"
    columns = recipe.term_columns(patterns, python_string, python_string)
    target = f"data[{python_string(recipe.design.target)}]"
    if recipe.design.classes:
        target = f"({target} == {recipe.positive(python_string)})"
    return [
        *sequence("terms = [", map(python_string, recipe.descent.terms), "]", INDENT),
        "X = np.column_stack([",
        *(INDENT + column for column in columns),
        "]).astype(float)",
        f"y = {target}.to_numpy(float)",
        "n = len(y)",
        *([f'held = data["{recipe.held_out}"].to_numpy() == 1'] if recipe.held_out else []),
    ]


def _verify(recipe: Recipe) -> list[str]:
    return [
        f"columns = np.column_stack([X, y{', held' if recipe.held_out else ''}])",
        "lengths = np.linalg.norm(columns, axis=0)",
        "checksum = np.sum(np.cos(np.arange(1, n + 1)) @ columns / lengths + np.log(lengths))",
        f"if not abs(checksum - ({recipe.checksum})) < 1e-10:",
        f"{INDENT}sys.exit(other_data)",
    ]


def _hold_out(recipe: Recipe) -> list[str]:
    split = [HOLD_OUT, "X_held, y_held = X[held], y[held]", "X, y = X[~held], y[~held]", "n = len(y)"]
    return split if recipe.held_out else []


def _scale(recipe: Recipe) -> list[str]:
    lines, intercept = [], recipe.settings.intercept
    if recipe.scales:
        centre, spread = SCALINGS[recipe.settings.scaling]
        lines += [recipe.scaling_comment]
        for values in "Xy" if recipe.scales_target else "X":
            name = values.lower()
            if intercept:
                lines += [f"{name}_centre = {centre.format(values)}"]
            lines += [f"{name}_spread = {spread.format(values)}"]
            if recipe.has_constant_column and values == "X":
                lines += ["x_spread[np.ptp(X, axis=0) == 0] = 1  # a constant column stays as it is"]
            for rows in [values, f"{values}_held"] if recipe.held_out else [values]:
                lines += [f"{rows} = {f'({rows} - {name}_centre)' if intercept else rows} / {name}_spread"]
    if intercept:
        lines += ["X = np.column_stack([np.ones(n), X])  # the ones are for the intercept"]
        if recipe.held_out:
            lines += ["X_held = np.column_stack([np.ones(len(y_held)), X_held])"]
    if recipe.objective.penalty:
        is_slope = "np.arange(len(terms)) > 0  # the intercept has no penalty"
        lines += [f"is_slope = {is_slope if intercept else 'np.ones(len(terms), bool)'}"]
    return lines


def _functions(recipe: Recipe) -> list[str]:
    return recipe.loss.functions_code["python"]


def _shuffler(recipe: Recipe) -> list[str]:
    if not recipe.descent.method.batch_size:
        return []
    return [
        f"# The random numbers of R's set.seed({recipe.settings.seed}), so that R shuffles alike.",
        f"words = [{recipe.settings.seed}]",
        "for _ in range(675):",
        "    words.append((69069 * words[-1] + 1) % 2**32)",
        "random = np.random.RandomState()",
        'random.set_state(("MT19937", words[-624:], 624))',
        "waiting = []  # the rows that this pass has not used yet",
    ]


def _descend(recipe: Recipe) -> list[str]:
    start = ["start = np.zeros(len(terms))"]
    if recipe.descent.start.any():
        start = sequence("start = np.array([", map(repr, recipe.descent.start.tolist()), "])", INDENT)
    body = [recipe.errors("X @ theta", "y"), recipe.gradient("(X.T @ errors)", "n"), *recipe.update("n")]
    if recipe.descent.method.batch_size:
        body = [
            "if len(waiting) == 0:",
            '    waiting = random.randint(2**32, size=n, dtype="uint32").argsort(kind="stable")',
            "rows, waiting = waiting[:batch_size], waiting[batch_size:]",
            recipe.errors("X[rows] @ theta", "y[rows]"),
            recipe.gradient("(X[rows].T @ errors)", "len(rows)"),
            *recipe.update("len(rows)"),
        ]
    return [
        "# Gradient descent.",
        *recipe.constants(),
        *start,
        "theta = start",
        "for step in range(1, steps + 1):",
        *(INDENT + line for line in body),
    ]


def _exact(recipe: Recipe) -> list[str]:
    match recipe.answer:
        case Answer.OLS:
            return ["# OLS, the exact answer.", "Q, R = np.linalg.qr(X)", "ols = np.linalg.solve(R, Q.T @ y)"]
        case Answer.RIDGE:
            return [
                RIDGE,
                f"Q, R = np.linalg.qr(np.vstack([X, np.diag(np.sqrt({recipe.ridge_size}) * is_slope)]))",
                "exact = np.linalg.solve(R, Q[:n].T @ y)",
            ]
        case Answer.CARRIED:
            return [
                *recipe.carried_comment,
                *sequence(f"{recipe.exact} = np.array([", recipe.carried, "])", INDENT),
                *recipe.verification("(X.T @ errors)", "np.sum(X**2, axis=0)"),
                "if not all(left <= round_off):",
                f"{INDENT}sys.exit({NOT_THE_MINIMUM})",
            ]
        case Answer.NONE:
            return [NO_ANSWER, "exact = np.full(len(terms), np.nan)"]


def _measure(recipe: Recipe) -> list[str]:
    total = "np.sum((y - y.mean()) ** 2)" if recipe.settings.intercept else "np.sum(y**2)"
    lines = ["# How well each one fits."]
    for name, formula in recipe.totals("len(y_held)").items():
        lines += sequence(f"{name} = np.array([", recipe.both(formula, "np.nan"), "])", INDENT)
    return [
        *lines,
        "measures = {",
        *(f'{INDENT}"{name}": {formula},' for name, formula in recipe.measures(total).items()),
        "}",
    ]


def _unscale(recipe: Recipe) -> list[str]:
    if not recipe.unscales:
        return []
    times, plus = (" * y_spread", " + y_centre") if recipe.scales_target else ("", "")
    body = [f"    return scaled{times} / x_spread"]
    if recipe.settings.intercept:
        body = [
            f"    slopes = scaled[1:]{times} / x_spread",
            f"    return np.append(scaled[0]{times}{plus} - slopes @ x_centre, slopes)",
        ]
    return [
        "def in_original_units(scaled):",
        *body,
        "",
        f"{recipe.exact}, theta = in_original_units({recipe.exact}), in_original_units(theta)",
    ]


def _report(recipe: Recipe) -> list[str]:
    printing = ['print(table.to_string(float_format="{:#.7g}".format))']
    if not "".join(recipe.descent.terms).isascii():
        printing = [
            'encoding = sys.stdout.encoding or "utf-8"  # it may lack some of the names\' letters',
            'text = table.to_string(float_format="{:#.7g}".format)',
            'print(text.encode(encoding, "backslashreplace").decode(encoding))',
        ]
    return [
        f'table = pd.DataFrame({{"{recipe.column}": {recipe.exact}, "descent": theta}}, index=terms)',
        f'table = pd.concat([table, pd.DataFrame(measures, index=["{recipe.column}", "descent"]).T])',
        f'table["difference"] = table["descent"] - table["{recipe.column}"]',
        f'print(f"After {{steps}} steps, in {recipe.units} units:")',
        *printing,
    ]
