#' The data that every estimator takes
#'
#' All the `roc_*()` estimators read their data in the same way.
#'
#' @section Forms:
#' ```r
#' roc_bcr(response, predictor)            # two vectors
#' roc_bcr(status ~ marker, data, subset)  # several markers give a named list of fits
#' data |> roc_bcr(status, marker)         # bare or quoted column names
#' roc_bcr(controls = x, cases = y)
#' roc_bcr(fit)                            # the data, levels and direction of a fit or pROC::roc()
#' ```
#'
#' @section Shared arguments:
#' Give these by name. An unknown argument is an error.
#'
#' * `levels`: a vector of two values, the controls' and then the cases'. Text is matched without
#'   regard to case, surrounding space or a final full stop. Rows with any other value are dropped
#'   and counted.
#' * `direction`: `"<"` if higher scores indicate disease, `">"` if lower ones do, or `"auto"` for
#'   whichever gives an empirical AUC of at least 0.5. If it is not given, `"<"` is assumed, and it
#'   is an error if the empirical AUC's 95% interval then lies below 0.5: a concave curve would show
#'   a reversed marker as a useless one. `"auto"` is not the default because it flatters noise.
#'   Several markers can have one each, in order or by name.
#' * `weights`: whole-number frequencies, one for each row (controls first, in the `controls =`
#'   form), or a column of `data`. They act as repeated rows.
#' * `na.rm`: `TRUE`, the default, drops and counts rows with a missing outcome or score. With
#'   `FALSE` they are an error.
#' * `quiet`: `TRUE` turns off the messages about dropped rows and choices made from the data.
#'   Printing the fit shows the same facts.
#'
#' @section The outcome:
#' A logical, a number or a factor with two values in use: the first, or lower, is the control.
#' Text needs `levels`, because alphabetical order would make "healthy" the cases against "disease".
#' So do labels that plainly say that the first is the cases', such as case/control or 1 = Yes,
#' 2 = No: the error shows what to add. An empty string is missing.
#'
#' @section The scores:
#' Numbers, logicals, dates, times, `integer64`, labelled numbers, an ordered factor, or a
#' one-column matrix or data frame of those. Text and unordered factors are refused. Infinite scores
#' are fine for the rank-based estimators, and with `normalize = TRUE`.
#'
#' @section The fit:
#' A list of class `concaveroc`, which holds plain R data and can be saved with [saveRDS()].
#' `sensitivities`, `specificities`, `thresholds`, `auc`, `levels` and `direction` read as in pROC.
#' A subject tests positive at or above a threshold (at or below it, for `">"`). A point that no
#' threshold gives has `NA`. For an ordered factor, `thresholds` are on the scale of the level
#' numbers, and [coords()][coords.concaveroc] reports levels. The other elements are internal, and
#' `format` is the version of their layout.
#'
#' @examples
#' roc_bcr(ovarian$status, ovarian$expression)
#' ovarian |> roc_bcr(status, expression)
#'
#' # A table of ratings, as counts
#' ratings <- data.frame(
#'   disease = rep(c("no", "yes"), each = 4), rating = 1:4, n = c(30, 12, 6, 2, 4, 6, 14, 26)
#' )
#' roc_tcr(disease ~ rating, ratings, levels = c("no", "yes"), weights = n)
#' @name roc_input
NULL

# Each form gives a `response`, a list of `markers`, their `names` and `weights`. Some give `levels`
# and `direction` too, or an `outcome` that has already been read.

# The first three arguments are quosures. `args` has those that were given, the unnamed ones first.
read_form <- function(
  .first,
  .second,
  .weights,
  .z,
  ...,
  response,
  predictor,
  formula,
  data,
  subset,
  controls,
  cases
) {
  check_dots(...)
  args <- list()
  if (!quo_is_missing(.first)) {
    args$.x <- .first
  }
  if (!quo_is_missing(.second)) {
    args$.y <- .second
  }
  if (!missing(.z)) {
    args$.z <- enquo(.z)
  }
  if (!missing(response)) {
    args$response <- enquo(response)
  }
  if (!missing(predictor)) {
    args$predictor <- enquo(predictor)
  }
  if (!missing(formula)) {
    args$formula <- enquo(formula)
  }
  if (!missing(data)) {
    args$data <- enquo(data)
  }
  if (!missing(subset)) {
    args$subset <- enquo(subset)
  }
  withCallingHandlers(
    if (all(missing(controls), missing(cases))) {
      read_arguments(args, .weights)
    } else if (any(missing(controls), missing(cases), length(args) > 0)) {
      refuse_form()
    } else {
      stacked_form(controls, cases, eval_tidy(.weights))
    },
    error = function(e) reclass(e, "data", "Can't read the data: ")
  )
}

refuse_form <- function() {
  abort(
    "argument",
    "Give the data as `(response, predictor)`, `(formula, data)`, ",
    "`(data, response, predictor)`, `(controls =, cases =)` or a fitted curve. See ?roc_input."
  )
}

read_arguments <- function(args, weights) {
  args <- name_arguments(args)
  data <- read_data(args)
  kind <- names(args)[names(args) != "data" & names(args) != "subset"]
  form <- switch(
    paste(kind, collapse = " "),
    fit = if (length(args) == 1) reused_form(args$fit) else refuse_form(),
    formula = formula_form(evaluate(args$formula), data),
    `predictor response` = ,
    `response predictor` = list(
      response = column_of(args$response, data),
      markers = list(column_of(args$predictor, data)),
      names = label_of(rlang::quo_get_expr(args$predictor))
    ),
    refuse_form()
  )
  if (!quo_is_null(weights)) {
    form$weights <- column_of(weights, data) %||% form$weights
  }
  if (is.null(args$subset)) form else subset_form(form, evaluate(args$subset, data))
}

# Works out what the unnamed arguments are from the first of them, which its value replaces.
name_arguments <- function(args) {
  unnamed <- which(startsWith(names(args) %||% "", "."))
  if (length(unnamed) == 0) {
    return(args)
  }
  if (!is.null(args$formula)) {
    roles <- c("data", "subset")
  } else if (!is.null(args$response)) {
    roles <- c("predictor", "data")
  } else {
    first <- evaluate(args[[unnamed[1]]], read_data(args))
    args[unnamed[1]] <- list(first)
    if (is.data.frame(first) && length(first) != 1 && is.null(args$data)) {
      names(args)[unnamed[1]] <- "data"
      return(name_arguments(args))
    }
    roles <- roles_after(first)
  }
  names(args)[unnamed] <- roles[match(roles, names(args), 0) == 0][seq_along(unnamed)]
  if (anyNA(names(args))) {
    refuse_form()
  }
  args
}

roles_after <- function(first) {
  if (inherits(first, "formula")) {
    return(c("formula", "data", "subset"))
  }
  if (inherits(first, c("concaveroc", "roc", "smooth.roc"))) "fit" else c("response", "predictor")
}

evaluate <- function(argument, data = NULL) {
  if (inherits(argument, "quosure")) eval_tidy(argument, data) else argument
}

read_data <- function(args) {
  if (is.null(args$data)) {
    return(NULL)
  }
  data <- evaluate(args$data)
  if (is.matrix(data)) {
    data <- as.data.frame(data)
  }
  if (!is.null(data) && !is.list(data)) {
    refuse(data, "data", "a data frame")
  }
  data
}

column_of <- function(argument, data) {
  value <- evaluate(argument, data)
  if (is.null(data) || !is.character(value) || length(value) != 1) {
    return(value)
  }
  data[[value]] %||% abort("data", "The data have no column ", quoted(value), ".")
}

# A short name for the column that an expression gives.
label_of <- function(expression) {
  if (is.call(expression) && is.symbol(expression[[1]]) && expression[[1]] == "$") {
    expression <- expression[[3]]
  }
  if (is.symbol(expression) || rlang::is_string(expression)) {
    return(as.character(expression))
  }
  if (is.call(expression)) deparse(expression, nlines = 1) else "score"
}

formula_form <- function(formula, data) {
  if (!inherits(formula, "formula") || length(formula) != 3) {
    refuse_formula()
  }
  variables <- as.vector(unclass(formula), "list")[2:3]
  if (!is.symbol(variables[[2]]) || variables[[2]] == ".") {
    terms <- stats::terms(formula, data = data)
    order <- attr(terms, "order")
    if (length(order) == 0 || any(order > 1) || !is.null(attr(terms, "offset"))) {
      refuse_formula()
    }
    used <- c(1, which(rowSums(attr(terms, "factors")) > 0))
    variables <- as.list(attr(terms, "variables"))[-1][used]
  }
  columns <- eval(as.call(c(list, variables)), data, attr(formula, ".Environment"))
  list(response = columns[[1]], markers = columns[-1], names = vapply(variables[-1], label_of, ""))
}

refuse_formula <- function() {
  abort("argument", "The formula must read `outcome ~ marker` or `outcome ~ marker1 + marker2`.")
}

subset_form <- function(form, rows) {
  size <- NROW(form$response)
  if (is.logical(rows) && length(rows) == size) {
    rows <- which(rows)
  } else if (
    !is.numeric(rows) || !isTRUE(all(abs(rows) <= size) && all(rows > 0) | all(rows < 0))
  ) {
    refuse(rows, "subset", "a logical for each row, or row numbers")
  }
  pick <- function(column, name) {
    column <- as_column(column, name)
    check_length(column, size, name)
    picked <- column[rows]
    attr(picked, "value_labels") <- attr(column, "value_labels")
    picked
  }
  list(
    response = pick(form$response, "response"),
    markers = Map(pick, form$markers, form$names),
    names = form$names,
    weights = if (!is.null(form$weights)) pick(form$weights, "weights")
  )
}

stacked_form <- function(controls, cases, weights = NULL) {
  controls <- read_scores(controls, "controls")
  cases <- read_scores(cases, "cases")
  if (is.null(cases$prototype)) {
    conformed(controls, NULL, "controls")
  }
  cases$scores <- conformed(cases, controls$prototype, "cases")
  sizes <- c(length(controls$scores), length(cases$scores))
  outcome <- list(
    groups = rep.int(as.raw(0:1), sizes),
    levels = c("controls", "cases"),
    counts = c(sizes, 0, 0),
    linked = FALSE
  )
  scores <- as_marker(c(controls$scores, cases$scores), controls$prototype)
  list(outcome = outcome, markers = list(scores), names = "score", weights = weights)
}

reused_form <- function(fit) {
  if (inherits(fit, "concaveroc")) {
    fit <- check_fit(fit)
    return(list(
      outcome = fit$data[c("groups", "levels", "counts", "others", "linked")],
      markers = list(as_marker(fit$data$scores, fit$data$prototype)),
      names = fit$marker,
      weights = fit$data$weights,
      direction = fit$direction
    ))
  }
  if (inherits(fit, "smooth.roc")) {
    fit <- attr(fit, "roc")
  }
  if (is.null(fit[["original.predictor"]])) {
    abort("data", "This pROC curve holds no data.")
  }
  if ("controls" %in% names(fit$call)) {
    return(c(stacked_form(fit$controls, fit$cases), list(direction = fit$direction)))
  }
  formula <- fit$call$formula
  marker <- label_of(if (length(formula) == 3) formula[[3]] else fit$call$predictor)
  list(
    response = fit$original.response,
    levels = fit$levels,
    direction = fit$direction,
    markers = list(fit$original.predictor),
    names = marker
  )
}
