#' The empirical ROC curve
#'
#' One point for each distinct score, joined by straight lines. A block of tied controls and cases
#' is one chord, so the area is the Mann-Whitney statistic:
#' \deqn{\mathrm{AUC} = \frac{1}{nm} \sum_{i,j} [1(y_j > x_i) + 1(y_j = x_i) / 2]}{AUC = mean over
#' all pairs of 1(y > x) + 1(y = x) / 2} for \eqn{n} controls' scores \eqn{x} and \eqn{m} cases'
#' scores \eqn{y}.
#'
#' @param ... The data, as `(response, predictor)`, `(formula, data, subset)`,
#'   `(data, response, predictor)`, `(controls =, cases =)`, another fit, a [pROC::roc()] curve or
#'   a binomial `glm()`. Then any of `levels`, `direction`, `weights`, `sampling.weights`,
#'   `cluster`, `na.rm` and `quiet`, by name. [roc_input] describes them all.
#' @return A fit of class `concaveroc` (see [roc_input]), or a named list of fits if a formula has
#'   several markers or the data are grouped.
#' @references Pepe MS (2003). *The Statistical Evaluation of Medical Tests for Classification and
#'   Prediction*. Oxford University Press.
#' @family estimators
#' @examples
#' roc_empirical(status ~ expression, data = ovarian)
#' @export
roc_empirical <- function(...) {
  fit_roc(estimator_empirical(), ...)
}

estimator_empirical <- function() {
  list(name = "empirical", title = "Empirical")
}
