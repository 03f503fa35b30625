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
#'   regard to case or surrounding space. Rows with any other value are dropped and counted.
#' * `direction`: `"<"` if higher scores indicate disease, `">"` if lower ones do, or `"auto"` for
#'   whichever gives an empirical AUC of at least 0.5. If it is not given, `"<"` is assumed, and it
#'   is an error if the empirical AUC's 95% interval then lies below 0.5: a concave curve would show
#'   a reversed marker as a useless one. `"auto"` is not the default because it flatters noise.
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
#' An empty string is missing.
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

# Each form gives `response`, a named list of `markers` and `weights`. Some give `levels` and
# `direction` too, or an `outcome` that has already been read.

# `args` are the quosures of the arguments that were given, the unnamed ones first.
read_form <- function(args) {
  if (any(c("controls", "cases") %in% names(args))) {
    return(groups_form(args))
  }
  args <- name_arguments(args)
  data <- read_data(args)
  form <- if (!is.null(args[["fit"]])) {
    check_arguments(args, "fit")
    reused_form(evaluate(args[["fit"]]))
  } else if (!is.null(args[["formula"]])) {
    check_arguments(args, "formula", c("data", "subset"))
    formula_form(evaluate(args[["formula"]]), data)
  } else {
    check_arguments(args, c("response", "predictor"), c("data", "subset"))
    markers <- list(column_of(args[["predictor"]], data))
    names(markers) <- label_of(rlang::quo_get_expr(args[["predictor"]]))
    list(response = column_of(args[["response"]], data), markers = markers)
  }
  form$weights <- column_of(args[["weights"]], data) %||% form$weights
  if (is.null(args[["subset"]])) form else subset_form(form, evaluate(args[["subset"]], data))
}

# Works out what the unnamed arguments are from the first of them, which is evaluated only once.
name_arguments <- function(args) {
  unnamed <- which(startsWith(names(args), "."))
  roles <- c("response", "predictor")
  if (!is.null(args[["formula"]])) {
    roles <- c("data", "subset")
  } else if (length(unnamed) > 0 && is.null(args[["response"]])) {
    first <- evaluate(args[[1]], read_data(args))
    args[[1]] <- rlang::new_quosure(call("quote", first), baseenv())
    if (inherits(first, "formula")) {
      roles <- c("formula", "data", "subset")
    } else if (inherits(first, c("concaveroc", "roc", "smooth.roc"))) {
      roles <- "fit"
    } else if (is.data.frame(first) && length(first) != 1) {
      names(args)[1] <- "data"
      return(name_arguments(args))
    }
  } else if (length(unnamed) > 0 && !is.null(args[["predictor"]])) {
    roles <- "data"
  }
  names(args)[unnamed] <- setdiff(roles, names(args))[seq_along(unnamed)]
  args
}

check_arguments <- function(args, needed, allowed = NULL) {
  if (!all(needed %in% names(args)) || !all(names(args) %in% c(needed, allowed, "weights")) ||
        anyDuplicated(names(args))) {
    abort(
      "argument", "Give the data as `(response, predictor)`, `(formula, data)`, ",
      "`(data, response, predictor)`, `(controls =, cases =)` or a fitted curve. See ?roc_input."
    )
  }
}

evaluate <- function(quosure, data = NULL) {
  withCallingHandlers(
    rlang::eval_tidy(quosure, data),
    error = function(e) abort("data", "Can't read the data: ", conditionMessage(e))
  )
}

read_data <- function(args) {
  data <- evaluate(args[["data"]])
  if (is.matrix(data)) data <- as.data.frame(data)
  if (!is.null(data) && !is.list(data)) refuse(data, "data", "a data frame")
  data
}

column_of <- function(quosure, data) {
  value <- evaluate(quosure, data)
  if (is.null(data) || !rlang::is_string(value)) {
    return(value)
  }
  data[[value]] %||% abort("data", "The data have no column ", quoted(value), ".")
}

# A short name for the column that an expression gives.
label_of <- function(expression) {
  if (is.call(expression) && identical(expression[[1]], quote(`$`))) expression <- expression[[3]]
  if (is.symbol(expression) || rlang::is_string(expression)) {
    return(as.character(expression))
  }
  if (is.call(expression)) deparse(expression, nlines = 1) else "score"
}

formula_form <- function(formula, data) {
  terms <- if (inherits(formula, "formula") && length(formula) == 3) {
    evaluate(rlang::quo(stats::terms(formula, data = !!data)))
  }
  order <- attr(terms, "order")
  if (length(order) == 0 || any(order > 1) || !is.null(attr(terms, "offset"))) {
    abort("argument", "The formula must read `outcome ~ marker` or `outcome ~ marker1 + marker2`.")
  }
  used <- c(1, which(rowSums(attr(terms, "factors")) > 0))
  variables <- as.list(attr(terms, "variables"))[-1][used]
  columns <- lapply(variables, function(variable) {
    evaluate(rlang::new_quosure(variable, environment(formula) %||% baseenv()), data)
  })
  names(columns) <- vapply(variables, label_of, "")
  list(response = columns[[1]], markers = columns[-1])
}

subset_form <- function(form, rows) {
  size <- NROW(form$response)
  if (is.logical(rows) && length(rows) == size) {
    rows <- which(rows)
  } else if (!is.numeric(rows) || !isTRUE(all(abs(rows) <= size) && all(rows > 0) | all(rows < 0))) {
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
    markers = Map(pick, form$markers, names(form$markers)),
    weights = if (!is.null(form$weights)) pick(form$weights, "weights")
  )
}

groups_form <- function(args) {
  check_arguments(args, c("controls", "cases"))
  form <- stacked_form(evaluate(args[["controls"]]), evaluate(args[["cases"]]))
  form$weights <- evaluate(args[["weights"]])
  form
}

stacked_form <- function(controls, cases) {
  units <- list(attr(controls, "units"), attr(cases, "units"))
  controls <- read_scores(controls, "controls")
  cases <- read_scores(cases, "cases")
  if (!identical(controls$labels, cases$labels) || !identical(units[[1]], units[[2]])) {
    abort("scores", "`controls` and `cases` must have the same levels or units.")
  }
  sizes <- c(length(controls$scores), length(cases$scores))
  outcome <- list(
    groups = rep.int(as.raw(0:1), sizes), levels = c("controls", "cases"), counts = c(sizes, 0, 0),
    linked = FALSE
  )
  scores <- as_marker(c(controls$scores, cases$scores), controls$labels)
  list(outcome = outcome, markers = list(score = scores))
}

# The inverse of read_scores().
as_marker <- function(scores, labels) {
  if (is.null(labels)) {
    return(scores)
  }
  structure(as.integer(scores), levels = labels, class = c("ordered", "factor"))
}

reused_form <- function(fit) {
  if (inherits(fit, "concaveroc")) {
    data <- check_fit(fit)$data
    markers <- stats::setNames(list(as_marker(data$scores, data$labels)), fit$marker)
    outcome <- c(data[c("groups", "counts", "linked")], list(levels = fit$levels))
    return(list(
      outcome = outcome, markers = markers, weights = data$weights, direction = fit$direction
    ))
  }
  if (inherits(fit, "smooth.roc")) fit <- attr(fit, "roc")
  if (is.null(fit[["original.predictor"]])) abort("data", "This pROC curve holds no data.")
  if ("controls" %in% names(fit$call)) {
    return(c(stacked_form(fit$controls, fit$cases), list(direction = fit$direction)))
  }
  formula <- fit$call$formula
  marker <- label_of(if (length(formula) == 3) formula[[3]] else fit$call$predictor)
  list(
    response = fit$original.response, levels = fit$levels, direction = fit$direction,
    markers = stats::setNames(list(fit$original.predictor), marker)
  )
}
