#' Operating points
#'
#' The coordinates of a curve: at all its points, at a sensitivity, specificity or threshold, or
#' where it is best.
#'
#' @section Thresholds:
#' A subject tests positive at or above the threshold (at or below it, for `direction = ">"`). On an
#' empirical curve or a hull, a reported threshold always reproduces its sensitivity and specificity
#' on the data. A point between two corners is not a rule that anyone can apply, so its threshold is
#' `NA`: use `attainable = TRUE` for the best rule that reaches at least the requested rate. On a
#' smooth curve the rates at a threshold are the model's.
#'
#' Where the curve is flat or vertical at the requested rate, the better coordinate is reported.
#'
#' @section The best point:
#' With \eqn{r = (1 - p) / (c p)} for `best.weights = c(c, p)`, Youden's rule maximises
#' \eqn{se + r \cdot sp}{se + r sp} and the other minimises \eqn{(1 - se)^2 + r (1 - sp)^2}. Ties
#' are found in whole counts, and every tied point is returned, the most sensitive first. A hull's
#' best point is one of its corners; if no threshold gives that corner, the data's best rule is
#' returned.
#'
#' @param roc A fit.
#' @param x `"all"`, `"local maximas"`, `"best"`, or values of `input`: numbers, or the levels of an
#'   ordered factor.
#' @param input A string that says what `x` holds: `"threshold"`, `"specificity"`, `"sensitivity"`,
#'   or one of their other names, such as `"fpr"` or `"recall"`.
#' @param ret A character vector of columns, or `"all"`: `"threshold"`, `"specificity"`,
#'   `"sensitivity"`, `"accuracy"`, `"tn"`, `"tp"`, `"fn"`, `"fp"`, `"npv"`, `"ppv"`, `"fdr"`,
#'   `"fpr"`, `"tpr"`, `"tnr"`, `"fnr"`, `"1-specificity"`, `"1-sensitivity"`, `"1-accuracy"`,
#'   `"1-npv"`, `"1-ppv"`, `"precision"`, `"recall"`, `"lr_pos"`, `"lr_neg"`, `"youden"` and
#'   `"closest.topleft"`, as in [pROC::coords()]. A ratio of zero to zero is `NA`.
#' @param ... Must be empty.
#' @param best.method A string: `"youden"` or `"closest.topleft"`.
#' @param best.weights Two numbers: the cost of a false negative relative to a false positive, and
#'   the prevalence at which to choose the best point.
#' @param prevalence `NULL` for the sample's share of cases, or the prevalence at which to report
#'   predictive values and accuracy. A case-control study needs it.
#' @param attainable A flag: return the best rule on the data that reaches at least the requested
#'   rate, in place of the point on the curve? By default, only when the threshold is all that is
#'   asked of an empirical curve or a hull.
#' @param transpose Must be `FALSE`, as pROC scripts often say.
#' @return A data frame with a row for each point.
#' @references Perkins NJ, Schisterman EF (2006). The inconsistency of "optimal" cutpoints obtained
#'   using two criteria based on the receiver operating characteristic curve. *American Journal of
#'   Epidemiology* 163, 670-675.
#' @examples
#' fit <- roc_bcr(status ~ expression, data = ovarian)
#' coords(fit, 0.95, input = "sensitivity")
#' coords(fit, 0.95, input = "sensitivity", attainable = TRUE)
#' coords(fit, "best", ret = c("threshold", "ppv", "npv"), prevalence = 0.01)
#' @export
coords.concaveroc <- function(
  roc,
  x = "all",
  input = "threshold",
  ret = c("threshold", "specificity", "sensitivity"),
  ...,
  best.method = c("youden", "closest.topleft"),
  best.weights = c(1, 0.5),
  prevalence = NULL,
  attainable = NULL,
  transpose = FALSE
) {
  check_dots(...)
  fit <- check_fit(roc)
  if (!identical(transpose, FALSE)) {
    refuse(transpose, "transpose", "FALSE (use `t()` on the result)")
  }
  if (!missing(ret)) {
    ret <- check_measures(ret)
  }
  query <- point_query(fit, x, input, best.method, if (!missing(best.weights)) best.weights)
  attainable <- if (is.null(attainable)) {
    identical(ret, "threshold") && !is_smooth(fit)
  } else {
    check_flag(attainable, "attainable")
  }
  points <- points_of(fit, query, attainable)
  if (!is.null(fit$data$labels)) {
    points$threshold <- threshold_labels(fit, points$threshold)
  }
  context <- measure_context(fit, query, prevalence)
  new_table(if (missing(ret)) points else measure(points, ret, context))
}

# The `input` and `at` of the points that `x` asks for, and the `weight` of specificity.
point_query <- function(fit, x, input, best.method = "youden", best.weights = NULL) {
  weight <- if (is.null(best.weights)) 1 else specificity_weight(best.weights)
  if (is.factor(x)) {
    x <- as.character(x)
  }
  if (is.character(x) && !(length(x) > 0 && all(x %in% fit$data$labels))) {
    x <- check_choice(x, c("all", "local maximas", "best"), "x")
    if (x == "best") {
      x <- check_choice(best.method, c("youden", "closest.topleft"), "best.method")
    }
    return(list(input = x, at = weight, weight = weight))
  }
  input <- check_choice(input, names(input_axes), "input")
  at <- if (input == "threshold") read_thresholds(fit, x, "x") else check_rates(x, "x")
  is_complement <- startsWith(input, "f") || startsWith(input, "1-")
  list(input = input_axes[[input]], at = if (is_complement) 1 - at else at, weight = weight)
}

specificity_weight <- function(weights) {
  weights <- check_numbers(
    weights,
    "best.weights",
    "a positive cost and a prevalence between 0 and 1",
    function(x) x > 1e-12 & x < c(1e12, 1),
    2
  )
  (1 - weights[2]) / (weights[1] * weights[2])
}

input_axes <- c(
  threshold = "threshold",
  specificity = "specificity",
  tnr = "specificity",
  fpr = "specificity",
  `1-specificity` = "specificity",
  sensitivity = "sensitivity",
  tpr = "sensitivity",
  recall = "sensitivity",
  fnr = "sensitivity",
  `1-sensitivity` = "sensitivity"
)

read_thresholds <- function(fit, x, name) {
  labels <- fit$data$labels
  if (!is.null(labels) && (is.character(x) || is.factor(x))) {
    return(as.double(match(check_choices(as.character(x), labels, name), labels)))
  }
  if (!is.double(x) || is.object(x)) {
    x <- read_scores(x, name)$scores
  }
  check_numbers(x, name, "scores, none of them missing", is.numeric)
}

# For an ordered factor, the first level that tests positive.
threshold_labels <- function(fit, thresholds) {
  labels <- fit$data$labels
  if (is.null(labels)) {
    return(thresholds)
  }
  level <- if (fit$data$reversed) {
    pmin(floor(thresholds), length(labels))
  } else {
    pmax(ceiling(thresholds), 1)
  }
  as_marker(match(level, seq_along(labels)), labels)
}

# The core works on scores oriented so that higher means diseased.
oriented <- function(fit, query) {
  if (query$input == "threshold") {
    query$at <- direction_sign(fit) * query$at
  }
  query
}

# A list of `threshold`, `specificity` and `sensitivity`.
points_of <- function(fit, query, attainable = FALSE) {
  if (attainable) {
    fit <- empirical_fit(fit)
  }
  switch(
    query$input,
    all = all_points(fit),
    `local maximas` = local_maxima(fit),
    threshold = threshold_points(fit, query),
    located_points(fit, query, attainable)
  )
}

all_points <- function(fit) {
  list(threshold = fit$thresholds, specificity = fit$specificities, sensitivity = fit$sensitivities)
}

# The points that no other betters on both axes.
local_maxima <- function(fit) {
  keep <- c(TRUE, diff(fit$specificities) > 0) & c(diff(fit$sensitivities) < 0, TRUE)
  lapply(all_points(fit), `[`, which(keep))
}

threshold_points <- function(fit, query) {
  if (identical(fit$model$scale, "none")) {
    abort(
      "thresholds",
      "A probit binormal curve has no thresholds. For the rates on the data, add ",
      "`attainable = TRUE`."
    )
  }
  points <- if (is_smooth(fit)) {
    located_points(fit, oriented(fit, query), FALSE)
  } else {
    correct <- correct_calls(fit, query$at) / fit$empirical$sizes
    list(threshold = NULL, specificity = correct[1, ], sensitivity = correct[2, ])
  }
  points$threshold <- query$at
  points
}

# A column for each threshold: the true negatives and the true positives on the data.
correct_calls <- function(fit, thresholds) {
  negatives <- core(core_negatives(fit$data, thresholds, control()))
  `dim<-`(negatives * c(1, -1) + c(0, fit$empirical$sizes[2]), c(2, length(thresholds)))
}

located_points <- function(fit, query, attainable) {
  query$attainable <- attainable
  points <- core(core_points(fit, query, control()))
  if (!is_smooth(fit)) {
    points$threshold <- fit$thresholds[points$threshold]
    if (anyNA(points$threshold) && is_best(query) && !is_empirical(fit)) {
      return(points_of(fit, query, attainable = TRUE))
    }
  }
  points$threshold <- nan_as_na(points$threshold)
  points
}

is_best <- function(query) {
  query$input == "youden" || query$input == "closest.topleft"
}
