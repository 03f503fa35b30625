#' Compare two curves
#'
#' Tests whether two markers have the same AUC, partial AUC, or rate at one point, and gives an
#' interval for the difference.
#'
#' Two fits are paired if their outcomes agree row by row, and then only the complete pairs are
#' used. Set `paired = FALSE` for two studies whose outcomes merely happen to be in the same order.
#'
#' @section Methods:
#' As with [intervals][ci.auc.concaveroc], the default compares the populations through the ranks,
#' whatever the estimators, because hulls of different sample sizes have different biases. The
#' interval is widened if need be to hold the difference of the fits' own estimates.
#' `vignette("intervals")` has the measured level.
#'
#' * **Default, for the AUC**: a score test, \eqn{T = (A_1 - A_2) / \sqrt{V_0}}{T = (A1 - A2) /
#'   sqrt(V0)}. \eqn{V_0}{V0} is DeLong's variance of the difference, moved to where the two AUCs
#'   are equal along the variance function of the default interval. Of two ways to share that move
#'   between the markers (by sample size and by variance), it takes the more cautious. \eqn{T} is
#'   referred to Student's distribution on twice Welch's degrees of freedom, and the interval
#'   inverts the test.
#' * **Default, otherwise**: percentiles of the bootstrapped difference. Each resampled curve gets a
#'   small random mass of each group beyond each end, of shape \eqn{\min(1/4, 100/n^2)}, to stand
#'   for tails that no subject reached. At a single point this test is conservative.
#' * `"delong"`: pROC's test and figures, for the empirical AUCs of the fits' data.
#' * `"bootstrap"`: pROC's test, the difference over its bootstrap standard deviation, refitting
#'   each estimator.
#'
#' @inheritParams ci.auc.concaveroc
#' @param roc1 A fit.
#' @param roc2 A fit or a [pROC::roc()] curve. With a pROC curve first, the call goes to pROC and
#'   fails: put it second.
#' @param method A string: `"default"`, `"delong"` or `"bootstrap"`. pROC's `"specificity"` and
#'   `"sensitivity"` mean the default test at the rate of that name.
#' @param sensitivity,specificity `NULL`, or one rate at which to compare the other rate.
#' @param alternative A string: `"two.sided"`, `"less"` or `"greater"`.
#' @param paired `NULL` to tell from the outcomes, or a flag.
#' @param ... Must be empty.
#' @return An `htest`. `estimate` has the two values, `difference` is the first less the second, and
#'   `conf.int` is its interval.
#' @references DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas under two or more
#'   correlated receiver operating characteristic curves. *Biometrics* 44, 837-845.
#' @examples
#' fits <- roc_bcr(outcome ~ s100b + ndka, data = pROC::aSAH)
#' roc.test(fits$s100b, fits$ndka)
#'
#' set.seed(1)
#' roc.test(fits$s100b, fits$ndka, specificity = 0.9)
#' @method roc.test concaveroc
#' @export
roc.test.concaveroc <- function(
  roc1,
  roc2,
  method = "default",
  sensitivity = NULL,
  specificity = NULL,
  alternative = c("two.sided", "less", "greater"),
  paired = NULL,
  ...,
  conf.level = 0.95,
  boot.n = 2000,
  boot.stratified = TRUE,
  partial.auc = FALSE,
  partial.auc.focus = c("specificity", "sensitivity"),
  partial.auc.correct = FALSE,
  progress = TRUE
) {
  check_dots(...)
  check_given(missing(roc2), "roc2")
  methods <- c("default", "delong", "bootstrap", "specificity", "sensitivity")
  method <- check_choice(method, methods, "method")
  alternative <- check_choice(alternative, c("two.sided", "less", "greater"), "alternative")
  conf.level <- check_probability(conf.level, "conf.level")
  plan <- resampling_plan(boot.n, boot.stratified, progress)
  area <- area_query(partial.auc, partial.auc.focus, partial.auc.correct)
  query <- test_query(area, list(sensitivity = sensitivity, specificity = specificity), method)
  pair <- read_pair(roc1, roc2, paired)
  estimates <- corrected(vapply(pair$fits, value_of, 0, query), query)
  test <- switch(
    method,
    delong = delong_test(pair, query),
    bootstrap = bootstrap_test(pair, query, estimates, plan),
    if (query$output == "auc") score_test(pair) else percentile_test(pair, query, plan)
  )
  as_htest(
    test,
    pair,
    test$estimates %||% estimates,
    test$label %||% query$label,
    alternative,
    conf.level
  )
}

test_query <- function(area, rates, method = "default") {
  if (any(method == names(rates))) {
    check_given(is.null(rates[[method]]), method)
  }
  rates <- rates[lengths(rates) > 0]
  if (length(rates) + (area$output != "auc") > 1) {
    abort("argument", "Give only one of `sensitivity`, `specificity` and `partial.auc`.")
  }
  if (length(rates) == 0) {
    area
  } else {
    rate_query(names(rates), check_rates(rates[[1]], names(rates), 1))
  }
}

# `test` has a `name`, the p-values `less` and `greater`, and a function that gives the two `limits`
# with a given probability beyond each.
as_htest <- function(test, pair, estimates, label, alternative, level) {
  difference <- estimates[1] - estimates[2]
  limits <- test$limits((1 - level) / if (alternative == "two.sided") 2 else 1)
  limits <- c(
    if (alternative == "less") -1 else max(-1, limits[1]),
    if (alternative == "greater") 1 else min(1, limits[2])
  )
  markers <- c(pair$fits[[1]]$marker, pair$fits[[2]]$marker)
  titles <- c(pair$fits[[1]]$estimator$title, pair$fits[[2]]$estimator$title)
  result <- list(
    statistic = test$statistic,
    parameter = test$parameter,
    p.value = test[[alternative]] %||% min(1, 2 * test$less, 2 * test$greater),
    conf.int = `attr<-`(
      c(min(limits[1], difference), max(limits[2], difference)),
      "conf.level",
      level
    ),
    estimate = `names<-`(estimates, paste(label, "of", c("roc1", "roc2"))),
    difference = difference,
    null.value = `names<-`(0, paste("difference in", label)),
    alternative = alternative,
    method = paste0(
      test$name,
      " for two ",
      if (!pair$paired) "un",
      "paired ROC curves",
      test$detail
    ),
    data.name = paste0(markers, " (", titles, ")", collapse = " and "),
    paired = pair$paired
  )
  class(result) <- c("concaveroc_test", "htest")
  result
}

#' @export
print.concaveroc_test <- function(x, ...) {
  shown <- x
  shown$estimate <- c(x$estimate, difference = x$difference)
  print(structure(shown, class = "htest"), ...)
  invisible(x)
}
