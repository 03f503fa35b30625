#' Confidence intervals for operating points
#'
#' `ci.thresholds()` is for the specificity and sensitivity at given thresholds. `ci.coords()` is
#' for anything that [coords()][coords.concaveroc] reports.
#'
#' At a fixed threshold, each rate is a binomial proportion, and has Clopper and Pearson's interval
#' by default. At a given rate or the best point, the default is the Bayesian bootstrap of
#' [ci.se()][ci.auc.concaveroc]; for `"best"` it chooses the point afresh in each drawn curve. A
#' measure that combines the two rates, such as a predictive value, takes its extremes over the
#' ellipse whose axes are their two intervals (after Newcombe 2011).
#'
#' @inheritParams coords.concaveroc
#' @inheritParams ci.auc.concaveroc
#' @param x `"best"`, `"local maximas"`, or values of `input`. Of several best points, the most
#'   sensitive is used.
#' @param thresholds `"local maximas"` or `"all"` of the empirical curve, `"best"`, or a vector of
#'   thresholds. They are treated as fixed: to allow for choosing the best, use `ci.coords()`.
#' @param method A string: `"default"` or `"bootstrap"`.
#' @param ... Must be empty.
#' @return A list with a matrix for each measure. Each has a row for each point, and the columns
#'   `lower`, `estimate` and `upper`. For an ordered factor, limits for a threshold are level
#'   numbers.
#' @references Clopper CJ, Pearson ES (1934). The use of confidence or fiducial limits illustrated
#'   in the case of the binomial. *Biometrika* 26, 404-413.
#'
#'   Newcombe RG (2011). Propagating imprecision: combining confidence intervals from independent
#'   sources. *Communications in Statistics: Theory and Methods*.
#' @examples
#' fit <- roc_empirical(status ~ expression, data = ovarian)
#' ci.thresholds(fit, thresholds = c(0.7, 0.9))
#' ci.coords(fit, 0.75, ret = c("ppv", "npv"), prevalence = 0.1)
#' @method ci.coords concaveroc
#' @export
ci.coords.concaveroc <- function(
  roc,
  x,
  input = "threshold",
  ret = c("threshold", "specificity", "sensitivity"),
  ...,
  best.method = c("youden", "closest.topleft"),
  best.weights = c(1, 0.5),
  prevalence = NULL,
  conf.level = 0.95,
  method = c("default", "bootstrap"),
  boot.n = 2000,
  boot.stratified = TRUE,
  progress = TRUE
) {
  check_dots(...)
  roc <- check_fit(roc)
  check_given(missing(x), "x")
  request <- interval_request(
    roc,
    rate_method(method),
    conf.level,
    boot.n,
    boot.stratified,
    progress
  )
  query <- point_query(roc, x, input, best.method, best.weights)
  point_intervals(roc, query, check_measures(ret), prevalence, request)
}

#' @rdname ci.coords.concaveroc
#' @method ci.thresholds concaveroc
#' @export
ci.thresholds.concaveroc <- function(
  roc,
  conf.level = 0.95,
  boot.n = 2000,
  boot.stratified = TRUE,
  thresholds = "local maximas",
  ...,
  method = c("default", "bootstrap"),
  progress = TRUE
) {
  check_dots(...)
  roc <- check_fit(roc)
  request <- interval_request(
    roc,
    rate_method(method),
    conf.level,
    boot.n,
    boot.stratified,
    progress
  )
  query <- point_query(roc, thresholds, "threshold")
  if (is_best(query)) {
    query <- fixed_thresholds(roc, query)
  }
  point_intervals(roc, query, c("specificity", "sensitivity"), NULL, request)
}

fixed_thresholds <- function(fit, query) {
  thresholds <- points_of(fit, query)$threshold
  list(input = "threshold", at = thresholds[!is.na(thresholds)], weight = query$weight)
}

point_intervals <- function(fit, query, ret, prevalence, request) {
  if (query$input %in% c("all", "local maximas")) {
    query <- fixed_thresholds(empirical_fit(fit), query)
  }
  check_limit(length(query$at), limits$points, "The number of points")
  points <- lapply(points_of(fit, query), `[`, seq_along(query$at))
  context <- measure_context(fit, query, prevalence)
  estimates <- measure(points, ret, context)
  method <- if (request$method == "bootstrap") bootstrap_measures else default_measures
  found <- method(fit, query, points, ret, context, request)
  input <- if (is_best(query)) "point" else query$input
  at <- switch(input, point = "best", threshold = typed_thresholds(fit, query$at), query$at)
  values <- Map(
    function(limits, estimates) {
      limits[, is.na(estimates)] <- NA
      interval_matrix(limits, estimates, input, at)
    },
    found$limits,
    estimates
  )
  new_interval(values, "coordinates", fit, request, found)
}

# The queries for the coordinates of the points, on the core's orientation.
coordinate_queries <- function(fit, query, outputs) {
  lapply(outputs, function(output) c(list(output = output), oriented(fit, query)))
}

bootstrap_measures <- function(fit, query, points, ret, context, request) {
  fixed <- query$input == "threshold"
  outputs <- c("specificity", "sensitivity", if (!fixed && "threshold" %in% ret) "threshold")
  size <- length(query$at)
  # The rates of a rule are the data's on a hull too.
  estimator <- if (fixed && !is_smooth(fit)) estimator_empirical() else fit$estimator
  queries <- coordinate_queries(fit, query, outputs)
  found <- replicates_of(list(fit), queries, size * length(outputs), request, list(estimator))
  rows <- split(seq_len(found$width), factor(rep(outputs, each = size), outputs))
  draws <- lapply(rows, function(rows) found$values[rows, , drop = FALSE])
  draws$threshold <- if (fixed) matrix(query$at) else draws$threshold * direction_sign(fit)
  probabilities <- (1 + c(-1, 1) * request$level) / 2
  found$limits <- lapply(measure(draws, ret, context), function(values) {
    apply(values, 1, stats::quantile, probabilities, na.rm = TRUE, names = FALSE)
  })
  found
}

default_measures <- function(fit, query, points, ret, context, request) {
  found <- if (query$input == "threshold") {
    binomial_limits(fit, query$at, request$level)
  } else {
    drawn_limits(fit, query, points, request)
  }
  # The points of each quarter ellipse, from the estimate towards both lower or both upper limits.
  angles <- seq(0, 0.5, length.out = 17)
  towards <- function(rate, reach) {
    estimate <- points[[rate]]
    lower <- pmin(found$limits[[rate]][1, ], estimate)
    upper <- pmax(found$limits[[rate]][2, ], estimate)
    cbind(
      estimate,
      estimate + outer(lower - estimate, reach),
      estimate + outer(upper - estimate, reach)
    )
  }
  ellipse <- list(
    specificity = towards("specificity", cospi(angles)),
    sensitivity = towards("sensitivity", sinpi(angles)),
    threshold = cbind(points$threshold, t(found$limits$threshold))
  )
  found$limits <- lapply(measure(ellipse, ret, context), function(values) {
    columns <- c(split(values, col(values)), na.rm = TRUE)
    rbind(do.call(pmin, columns), do.call(pmax, columns))
  })
  found
}

binomial_limits <- function(fit, thresholds, level) {
  correct <- correct_calls(fit, thresholds)
  limits <- function(group) {
    right <- correct[group, ]
    wrong <- fit$empirical$sizes[group] - right
    tail <- (1 - level) / 2
    rbind(
      stats::qbeta(tail, right, wrong + 1),
      stats::qbeta(tail, right + 1, wrong, lower.tail = FALSE)
    )
  }
  list(
    limits = list(specificity = limits(1), sensitivity = limits(2), threshold = rbind(thresholds)),
    method = "Clopper-Pearson"
  )
}

drawn_limits <- function(fit, query, points, request) {
  sign <- direction_sign(fit)
  drawn <- function(output, estimates) {
    resampled_limits(fit, coordinate_queries(fit, query, output), estimates, request)$limits
  }
  limits <- list(threshold = sign * drawn("threshold", sign * points$threshold))
  for (rate in c("specificity", "sensitivity")) {
    limits[[rate]] <- if (is_best(query)) {
      drawn(rate, points[[rate]])
    } else if (rate == query$input) {
      rbind(points[[rate]], points[[rate]])
    } else {
      rate_limits(fit, rate_query(query$input, query$at), points[[rate]], request)$limits
    }
  }
  list(limits = limits, free = is_best(query))
}
