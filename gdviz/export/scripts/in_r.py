"""A run as a script for base R."""

import re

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
from gdviz.export.tables import FORMULA, guarded
from gdviz.text import exact

INDENT = "  "
SCALINGS = {  # the functions that give the centre and the spread
    "standard": ("mean", "sd"),
    "standard_ddof0": ("mean", "function(v) sqrt(mean((v - mean(v))^2))"),
    "minmax": ("min", "function(v) max(v) - min(v)"),
}
IN_R = {" = ": " <- ", " ** ": "^", " @ ": " %*% "}
FUNCTIONS = {"maximum": "pmax", "minimum": "pmin", "where": "ifelse"}  # of NumPy. Any other is an error
FUNCTIONS |= {name: name for name in ("sum", "mean", "sqrt", "sign", "exp", "log", "tanh")}
ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def r_script(recipe: Recipe) -> str:
    parts = [
        _read,
        _matrices,
        _verify,
        _hold_out,
        _scale,
        _functions,
        _descend,
        _exact,
        _measure,
        _unscale,
        _report,
    ]
    return paragraphs(recipe.heading("base R"), *(part(recipe) for part in parts))


def r_string(text: str) -> str:
    """A user's text as a string in plain ASCII, which R reads alike in every locale."""
    as_read = re.sub(r"\r\n?", "\n", text)  # R does this to the line ends in a file
    return '"' + "".join(map(_escaped, as_read)) + '"'


def _escaped(letter: str) -> str:
    if letter in ESCAPES or " " <= letter <= "~":
        return ESCAPES.get(letter, letter)
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"


def _in_r(statement: str) -> str:
    """One of the recipe's statements. They hold none of the user's text."""
    for python, r in IN_R.items():
        statement = statement.replace(python, r)
    return re.sub(r"np\.(\w+)", lambda found: FUNCTIONS[found[1]], statement)


def _read(recipe: Recipe) -> list[str]:
    design, names = recipe.design, recipe.names
    is_ascii = all(map(str.isascii, [*names, *recipe.levels]))
    options = ['"data.csv"', "check.names = FALSE"]
    if recipe.levels:  # so that 007 and NA stay as they are
        blanks = ", ".join(map(r_string, recipe.blanks if design.chosen.with_gaps else []))
        options += ['colClasses = "character"', f"na.strings = {f'c({blanks})' if blanks else 'character()'}"]
    if not is_ascii:
        options += ['encoding = "UTF-8"']
    lines = [f"other_data <- {OTHER_DATA}", *sequence("data <- read.csv(", options, ")", INDENT)]
    if not is_ascii:
        lines += ['names(data) <- sub("^\\ufeff", "", names(data))  # the mark that tells Excel of UTF-8']

    guarded_levels = [text.name for text in recipe.texts if _has_guards(list(text.levels))]
    if guarded_levels or _has_guards(names):
        lines += [UNGUARD, f"""unguard <- function(text) sub("^'({FORMULA})", "\\\\1", text)"""]
        lines += ["names(data) <- unguard(names(data))"]
    lines += sequence("if (!all(c(", map(r_string, names), ") %in% names(data))) stop(other_data)", INDENT)
    lines += [f"data[[{_key(name)}]] <- unguard(data[[{_key(name)}]])" for name in guarded_levels]
    return lines + [f"data <- data[!is.na(data[[{_key(name)}]]), ]" for name in design.chosen.with_gaps]


def _has_guards(texts: list[str]) -> bool:
    return any(guarded(text) != text for text in texts)


def _key(name: str) -> str:
    """R cannot look up an empty name, but it can find its position."""
    return r_string(name) if name else 'match("", names(data))'


def _matrices(recipe: Recipe) -> list[str]:
    number = "as.numeric(data[[{}]])"
    columns = recipe.term_columns((number, number + "^{}", "data[[{}]] == {}"), _key, r_string)
    target = number.format(_key(recipe.design.target))
    if recipe.design.classes:
        is_text = recipe.design.target in [text.name for text in recipe.texts]
        column = f"data[[{_key(recipe.design.target)}]]" if is_text else target
        target = f"as.numeric({column} == {recipe.positive(r_string)})"
    return [
        *sequence("terms <- c(", map(r_string, recipe.descent.terms), ")", INDENT),
        "X <- cbind(",
        *(INDENT + column for column in columns),
        ")",
        f"y <- {target}",
        "n <- length(y)",
        *([f'held <- data[["{recipe.held_out}"]] == 1'] if recipe.held_out else []),
    ]


def _verify(recipe: Recipe) -> list[str]:
    columns = "cbind(X, y, held)" if recipe.held_out else "cbind(X, y)"
    return [
        f"lengths <- sqrt(colSums({columns}^2))",
        f"checksum <- sum(colSums(cos(1:n) * {columns}) / lengths + log(lengths))",
        f"if (!isTRUE(abs(checksum - ({recipe.checksum})) < 1e-10)) stop(other_data)",
    ]


def _hold_out(recipe: Recipe) -> list[str]:
    held = ["X_held <- X[held, , drop = FALSE]", "y_held <- y[held]"]
    kept = ["X <- X[!held, , drop = FALSE]", "y <- y[!held]", "n <- length(y)"]
    return [HOLD_OUT, *held, *kept] if recipe.held_out else []


def _scale(recipe: Recipe) -> list[str]:
    lines, intercept = [], recipe.settings.intercept
    Xs, ys = ([name, f"{name}_held"] if recipe.held_out else [name] for name in "Xy")
    if recipe.scales:
        centre, spread = SCALINGS[recipe.settings.scaling]
        lines += [recipe.scaling_comment]
        if not spread.isidentifier():
            lines, spread = [*lines, f"spread <- {spread}"], "spread"
        if intercept:
            lines += [f"x_centre <- apply(X, 2, {centre})"]
        lines += [f"x_spread <- apply(X, 2, {spread})"]
        if recipe.has_constant_column:
            lines += ["x_spread[x_spread == 0] <- 1  # a constant column stays as it is"]
        lines += [
            f"{X} <- scale({X}, center = {'x_centre' if intercept else 'FALSE'}, scale = x_spread)"
            for X in Xs
        ]
        if recipe.scales_target:
            if intercept:
                lines += [f"y_centre <- {centre}(y)"]
            lines += [f"y_spread <- {spread}(y)"]
            lines += [f"{y} <- {f'({y} - y_centre)' if intercept else y} / y_spread" for y in ys]
    if intercept:
        lines += ["X <- cbind(1, X)  # the ones are for the intercept"]
        if recipe.held_out:
            lines += ["X_held <- cbind(1, X_held)"]
    if recipe.objective.penalty:
        is_slope = "seq_along(terms) > 1  # the intercept has no penalty"
        lines += [f"is_slope <- {is_slope if intercept else 'rep(TRUE, length(terms))'}"]
    return lines


def _functions(recipe: Recipe) -> list[str]:
    return recipe.loss.functions_code["r"]


def _descend(recipe: Recipe) -> list[str]:
    setup = ["start <- rep(0, length(terms))"]
    if recipe.descent.start.any():
        setup = sequence("start <- c(", map(exact, recipe.descent.start), ")", INDENT)
    body = [recipe.errors("X @ theta", "y"), recipe.gradient("drop(crossprod(X, errors))", "n")]
    body = list(map(_in_r, [*body, *recipe.update("n")]))
    if recipe.descent.method.batch_size:
        setup += [f"set.seed({recipe.settings.seed})", "used <- n  # how many rows this pass has used"]
        body = [
            "if (used >= n) {",
            "  shuffled <- order(runif(n))",
            "  used <- 0",
            "}",
            "rows <- shuffled[(used + 1):min(used + batch_size, n)]",
            "used <- used + batch_size",
            "batch <- X[rows, , drop = FALSE]",
            _in_r(recipe.errors("batch @ theta", "y[rows]")),
            _in_r(recipe.gradient("drop(crossprod(batch, errors))", "length(rows)")),
            *map(_in_r, recipe.update("length(rows)")),
        ]
    return [
        "# Gradient descent.",
        *map(_in_r, recipe.constants()),
        *setup,
        "theta <- start",
        "for (step in seq_len(steps)) {",
        *(INDENT + line for line in body),
        "}",
    ]


def _exact(recipe: Recipe) -> list[str]:
    match recipe.answer:
        case Answer.OLS:
            return ["# OLS, the exact answer.", "ols <- lm.fit(X, y, tol = 0)$coefficients"]
        case Answer.RIDGE:
            return [
                RIDGE,
                f"extra <- diag(sqrt({recipe.ridge_size}) * is_slope, length(terms))",
                "exact <- lm.fit(rbind(X, extra), c(y, rep(0, length(terms))), tol = 0)$coefficients",
            ]
        case Answer.CARRIED:
            return [
                *recipe.carried_comment,
                *sequence(f"{recipe.exact} <- c(", recipe.carried, ")", INDENT),
                *map(_in_r, recipe.verification("drop(crossprod(X, errors))", "colSums(X^2)")),
                f"if (!all(left <= round_off)) stop({NOT_THE_MINIMUM})",
            ]
        case Answer.NONE:
            return [NO_ANSWER, "exact <- rep(NaN, length(terms))"]


def _measure(recipe: Recipe) -> list[str]:
    total = "sum((y - mean(y))^2)" if recipe.settings.intercept else "sum(y^2)"
    rows = [f'{INDENT}"{name}" = {_in_r(formula)}' for name, formula in recipe.measures(total).items()]
    lines = ["# How well each one fits."]
    for name, formula in recipe.totals("length(y_held)").items():
        lines += sequence(f"{name} <- c(", map(_in_r, recipe.both(formula, "NaN")), ")", INDENT)
    return [
        *lines,
        "measures <- rbind(",
        ",\n".join(rows),
        ")",
    ]


def _unscale(recipe: Recipe) -> list[str]:
    if not recipe.unscales:
        return []
    times, plus = (" * y_spread", " + y_centre") if recipe.scales_target else ("", "")
    body = [f"  scaled{times} / x_spread"]
    if recipe.settings.intercept:
        body = [
            f"  slopes <- scaled[-1]{times} / x_spread",
            f"  c(scaled[1]{times}{plus} - sum(slopes * x_centre), slopes)",
        ]
    converted = [f"{name} <- in_original_units({name})" for name in (recipe.exact, "theta")]
    return ["in_original_units <- function(scaled) {", *body, "}", *converted]


def _report(recipe: Recipe) -> list[str]:
    return [
        f"table <- rbind(cbind({recipe.column} = {recipe.exact}, descent = theta), measures)",
        f'table <- cbind(table, difference = table[, "descent"] - table[, "{recipe.column}"])',
        "rownames(table) <- c(terms, rownames(measures))",
        f'cat(sprintf("After %d steps, in {recipe.units} units:\\n", steps))',
        'print(formatC(table, digits = 7, format = "g"), quote = FALSE, right = TRUE)',
    ]
