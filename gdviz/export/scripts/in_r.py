"""A run as a script for base R."""

import re

from gdviz.export.scripts.recipe import (
    ANY_ANSWER,
    NEAREST_START,
    OTHER_DATA,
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
ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def r_script(recipe: Recipe) -> str:
    parts = [_read, _matrices, _verify, _scale, _descend, _ols, _measure, _unscale, _report]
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
    return statement.replace(" = ", " <- ").replace(" ** ", "^").replace("np.", "")


def _read(recipe: Recipe) -> list[str]:
    design, names = recipe.design, list(recipe.design.chosen)
    is_ascii = all(map(str.isascii, [*names, *recipe.levels]))
    options = ['"data.csv"', "check.names = FALSE"]
    if recipe.levels:  # so that 007 and NA stay as they are
        blanks = ", ".join(map(r_string, recipe.blanks if design.gaps else []))
        options += ['colClasses = "character"', f"na.strings = {f'c({blanks})' if blanks else 'character()'}"]
    if not is_ascii:
        options += ['encoding = "UTF-8"']
    lines = [f"other_data <- {OTHER_DATA}", *sequence("data <- read.csv(", options, ")", INDENT)]
    if not is_ascii:
        lines += ['names(data) <- sub("^\\ufeff", "", names(data))  # the mark that tells Excel of UTF-8']

    guarded_levels = [text.name for text in design.features if _has_guards(list(text.levels))]
    if guarded_levels or _has_guards(names):
        lines += [UNGUARD, f"""unguard <- function(text) sub("^'({FORMULA})", "\\\\1", text)"""]
        lines += ["names(data) <- unguard(names(data))"]
    lines += sequence("if (!all(c(", map(r_string, names), ") %in% names(data))) stop(other_data)", INDENT)
    lines += [f"data[[{_key(name)}]] <- unguard(data[[{_key(name)}]])" for name in guarded_levels]
    return lines + [f"data <- data[!is.na(data[[{_key(name)}]]), ]" for name in design.gaps]


def _has_guards(texts: list[str]) -> bool:
    return any(guarded(text) != text for text in texts)


def _key(name: str) -> str:
    """R cannot look up an empty name, but it can find its position."""
    return r_string(name) if name else 'match("", names(data))'


def _matrices(recipe: Recipe) -> list[str]:
    number = "as.numeric(data[[{}]])"
    columns = recipe.term_columns((number, number + "^{}", "data[[{}]] == {}"), _key, r_string)
    return [
        *sequence("terms <- c(", map(r_string, recipe.descent.terms), ")", INDENT),
        "X <- cbind(",
        *(INDENT + column for column in columns),
        ")",
        f"y <- {number.format(_key(recipe.design.target))}",
        "n <- length(y)",
    ]


def _verify(recipe: Recipe) -> list[str]:
    return [
        "lengths <- sqrt(colSums(cbind(X, y)^2))",
        "checksum <- sum(colSums(cos(1:n) * cbind(X, y)) / lengths + log(lengths))",
        f"if (!isTRUE(abs(checksum - ({recipe.checksum})) < 1e-10)) stop(other_data)",
    ]


def _scale(recipe: Recipe) -> list[str]:
    lines, intercept = [], recipe.settings.intercept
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
        lines += [f"X <- scale(X, center = {'x_centre' if intercept else 'FALSE'}, scale = x_spread)"]
        if recipe.scales_target:
            if intercept:
                lines += [f"y_centre <- {centre}(y)"]
            lines += [f"y_spread <- {spread}(y)"]
            lines += [f"y <- {'(y - y_centre)' if intercept else 'y'} / y_spread"]
    return [*lines, "X <- cbind(1, X)  # the ones are for the intercept"] if intercept else lines


def _descend(recipe: Recipe) -> list[str]:
    setup = ["start <- rep(0, length(terms))"]
    if recipe.descent.start.any():
        setup = sequence("start <- c(", map(exact, recipe.descent.start), ")", INDENT)
    body = ["errors <- X %*% theta - y", _in_r(recipe.gradient("drop(crossprod(X, errors))", "n"))]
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
            "errors <- batch %*% theta - y[rows]",
            _in_r(recipe.gradient("drop(crossprod(batch, errors))", "length(rows)")),
        ]
    return [
        "# Gradient descent.",
        *map(_in_r, recipe.constants()),
        *setup,
        "theta <- start",
        "for (step in seq_len(steps)) {",
        *(INDENT + line for line in [*body, *map(_in_r, recipe.update())]),
        "}",
    ]


def _ols(recipe: Recipe) -> list[str]:
    if not recipe.is_collinear:
        return ["# OLS, the exact answer.", "ols <- lm.fit(X, y, tol = 0)$coefficients"]
    return [
        ANY_ANSWER,
        f"rank <- {len(recipe.descent.objective.curvatures)}",
        "lengths <- sqrt(colSums(X^2))",
        "s <- svd(scale(X, center = FALSE, scale = lengths), nu = rank)",
        "ols <- drop(s$v[, 1:rank] %*% (crossprod(s$u, y) / s$d[1:rank])) / lengths",
        NEAREST_START,
        "flat <- ifelse(abs(s$v) < 1e-10, 0, s$v)[, -(1:rank), drop = FALSE] / lengths",
        "ols <- ols + drop(flat %*% qr.solve(flat, start - ols, tol = 0))",
    ]


def _measure(recipe: Recipe) -> list[str]:
    total = "sum((y - mean(y))^2)" if recipe.settings.intercept else "sum(y^2)"
    rows = [f'{INDENT}"{name}" = {_in_r(formula)}' for name, formula in recipe.measures(total).items()]
    return [
        "# How well each one fits.",
        "sse <- c(sum((X %*% ols - y)^2), sum((X %*% theta - y)^2))",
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
    converted = [f"{name} <- in_original_units({name})" for name in ("ols", "theta")]
    return ["in_original_units <- function(scaled) {", *body, "}", *converted]


def _report(recipe: Recipe) -> list[str]:
    return [
        "table <- rbind(cbind(OLS = ols, descent = theta), measures)",
        'table <- cbind(table, difference = table[, "descent"] - table[, "OLS"])',
        "rownames(table) <- c(terms, rownames(measures))",
        f'cat(sprintf("After %d steps, in {recipe.units} units:\\n", steps))',
        'print(formatC(table, digits = 7, format = "g"), quote = FALSE, right = TRUE)',
    ]
