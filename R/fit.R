# From an estimator and a user's arguments to a fit. An estimator is a list of the settings that
# the Rust core reads, with its `name` and a `title` for people.

# The version of a fit's and a study's layout. A change needs a migration in check_fit().
format_version <- 1L

fit_roc <- function(.estimator, .x, .y, .z, ..., response, predictor, formula, data, subset,
                    controls, cases, levels = NULL, direction = NULL, weights = NULL,
                    na.rm = TRUE, quiet = FALSE) {
  check_dots(...)
  # Two plain vectors are the commonest call, and need no quosures.
  two_vectors <- all(
    !missing(.x), !missing(.y), missing(.z), missing(response), missing(predictor),
    missing(formula), missing(data), missing(subset), missing(controls), missing(cases)
  ) && is.atomic(.x)
  if (two_vectors) {
    form <- list(response = .x, markers = list(.y), weights = weights)
    names(form$markers) <- label_of(substitute(.y))
  } else {
    args <- list(
      .x = rlang::enquo(.x), .y = rlang::enquo(.y), .z = rlang::enquo(.z),
      response = rlang::enquo(response), predictor = rlang::enquo(predictor),
      formula = rlang::enquo(formula), data = rlang::enquo(data), subset = rlang::enquo(subset),
      controls = rlang::enquo(controls), cases = rlang::enquo(cases),
      weights = rlang::enquo(weights)
    )
    form <- read_form(args[!vapply(args, rlang::quo_is_missing, NA)])
  }
  fit_form(.estimator, form, levels, direction, check_flag(na.rm, "na.rm"), check_flag(quiet, "quiet"))
}

fit_form <- function(estimator, form, levels = NULL, direction = NULL, na.rm = TRUE, quiet = TRUE) {
  direction <- if (is.null(direction)) form$direction else check_direction(direction)
  outcome <- form$outcome
  if (is.null(outcome)) {
    outcome <- read_outcome(form$response, levels %||% form$levels, form$markers)
  } else if (!is.null(levels)) {
    outcome <- relevel_outcome(outcome, levels)
  }
  weights <- read_weights(form$weights, length(outcome$groups))
  fit_one <- function(scores, marker) {
    fit <- new_fit(read_scores(scores, marker), marker, outcome, weights)
    if (!na.rm && fit$dropped[["missing"]] > 0) {
      abort(
        "missing", "The outcome or ", quoted(marker), " is missing in ",
        count_of(fit$dropped[["missing"]], "row"), ", and `na.rm` is FALSE."
      )
    }
    fit <- fit_in_direction(fit, estimator, direction)
    if (!quiet) announce(fit, direction)
    fit
  }
  if (length(form$markers) == 1) {
    return(fit_one(form$markers[[1]], names(form$markers)))
  }
  structure(Map(fit_one, form$markers, names(form$markers)), class = c("concaveroc_list", "list"))
}

check_direction <- function(direction) {
  check_choice(direction, c("auto", "<", ">"), "direction")
}

# A fit that has its data and no curve yet.
new_fit <- function(column, marker, outcome, weights) {
  check_length(column$scores, length(outcome$groups), marker)
  dropped <- c(missing = outcome$counts[3], other = outcome$counts[4], weightless = 0)
  if (anyNA(column$scores)) {
    dropped[["missing"]] <- dropped[["missing"]] + sum(outcome$groups[is.na(column$scores)] < 2)
  }
  if (min(weights, 1) == 0) {
    zero <- which(weights == 0)
    dropped[["weightless"]] <- sum(outcome$groups[zero] < 2 & !is.na(column$scores[zero]))
  }
  data <- c(column, outcome[c("groups", "counts", "linked")], list(weights = weights))
  list(levels = outcome$levels, marker = marker, dropped = dropped, data = data)
}

# Puts a new curve on a fit's data.
refit <- function(fit, estimator = fit$estimator, direction = fit$direction) {
  data <- fit$data
  data$reversed <- direction == ">"
  curve <- core_fit(data, estimator, control())
  if (is.object(curve) && curve$kind == "empty_group") refuse_empty_group(fit)
  fit <- c(core(curve, fit$marker), list(
    levels = fit$levels, direction = direction, marker = fit$marker, estimator = estimator,
    dropped = fit$dropped, data = data, format = format_version
  ))
  class(fit) <- "concaveroc"
  fit
}

refuse_empty_group <- function(fit) {
  weights <- (fit$data$weights %||% 1) * !is.na(fit$data$scores)
  left <- vapply(0:1, function(group) sum(weights[fit$data$groups == group]), 0)
  abort(
    "outcome", quoted(fit$marker), " has ", count_of(left[1], "control"), " and ",
    count_of(left[2], "case"), " with a score and a weight above 0. It needs at least one of each."
  )
}

fit_in_direction <- function(fit, estimator, direction) {
  fit <- refit(fit, estimator, if (identical(direction, ">")) ">" else "<")
  if (fit$empirical$auc >= 0.5) {
    return(fit)
  }
  if (identical(direction, "auto")) {
    return(refit(fit, direction = ">"))
  }
  if (is.null(direction) && isTRUE(auc_limits(fit$empirical, NULL, "default", 0.95)[2] < 0.5)) {
    abort(
      "direction", "The cases (", quoted(fit$levels[2]), ") score clearly lower on ",
      quoted(fit$marker), " than the controls (", quoted(fit$levels[1]), "): the empirical AUC is ",
      format_rate(fit$empirical$auc), ". If lower scores indicate disease, add ",
      "`direction = \">\"`. To keep this direction, add `direction = \"<\"`. If the groups are ",
      "the wrong way round, set `levels`."
    )
  }
  fit
}

announce <- function(fit, direction) {
  chosen <- if (identical(direction, "auto")) paste0("Direction: ", describe_direction(fit))
  notes <- c(chosen, fit_notes(fit))
  if (length(notes) > 0) inform(paste0(fit$marker, ": ", notes, collapse = "\n"))
}

check_fit <- function(fit, name = "fit") {
  if (!inherits(fit, "concaveroc") || !is.list(fit)) {
    refuse(fit, name, "a fit from `roc_bcr()` or another of this package's estimators")
  }
  if (!identical(fit$format, format_version)) {
    abort("format", "This fit was made by a later version of concaveroc. Update the package.")
  }
  fit
}

# One of our fits as it is, or the empirical fit of a pROC curve's data.
as_fit <- function(curve, name) {
  if (!inherits(curve, c("roc", "smooth.roc"))) {
    return(check_fit(curve, name))
  }
  fit_form(empirical_estimator(), reused_form(curve))
}

is_empirical <- function(fit) {
  fit$estimator$name == "empirical"
}

is_smooth <- function(fit) {
  !is.null(fit$model)
}

empirical_fit <- function(fit) {
  if (is_empirical(fit)) fit else refit(fit, empirical_estimator())
}

# Estimators by label, for roc_screen() and roc_study(): "kernel", "kernel_triangular", or a list
# such as list("kernel", bw = "nrd0").
as_estimator <- function(x, name) {
  variants <- list(
    bcr_all = list("bcr"),
    bcr_jumps = list("bcr", corners = "jumps"),
    binormal_probit = list("binormal", method = "probit"),
    kernel_gaussian = list("kernel"),
    kernel_epanechnikov = list("kernel", kernel = "epanechnikov"),
    kernel_rectangular = list("kernel", kernel = "rectangular"),
    kernel_triangular = list("kernel", kernel = "triangular"),
    logconcave_smooth = list("logconcave", smooth = TRUE)
  )
  makers <- list(
    empirical = empirical_estimator, tcr = tcr_estimator, bcr = bcr_estimator, scr = scr_estimator,
    binormal = binormal_estimator, kernel = kernel_estimator, logconcave = logconcave_estimator
  )
  if (!is.list(x) || is.object(x) || length(x) == 0) x <- list(x)
  label <- check_choice(x[[1]], c(names(makers), names(variants)), name)
  call <- c(variants[[label]] %||% list(label), x[-1])
  maker <- makers[[call[[1]]]]
  options <- rlang::names2(call)[-1]
  do.call(check_dots, call[-1][!options %in% names(formals(maker)) | duplicated(options)])
  do.call(maker, call[-1])
}
