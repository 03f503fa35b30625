#' Sensitivity at any false positive rate
#'
#' The height \eqn{R(u)} of the curve at false positive rates \eqn{u = 1 - sp}. Where the curve is
#' vertical, it is the top.
#'
#' @param object A fit, or a [roc_scenario()].
#' @param fpr A numeric vector of false positive rates, from 0 to 1.
#' @param ... Must be empty.
#' @return A numeric vector of sensitivities.
#' @seealso [coords()][coords.concaveroc] for thresholds, and [likelihood_ratio()] for the
#'   probability of disease at a score.
#' @examples
#' predict(roc_scr(status ~ expression, data = ovarian), fpr = c(0.05, 0.1, 0.2))
#' @export
predict.concaveroc <- function(object, fpr = seq(0, 1, 0.1), ...) {
  check_dots(...)
  if (is.numeric(fpr) && length(fpr) == 0) {
    return(numeric())
  }
  value_of(check_fit(object), rate_query("specificity", 1 - check_rates(fpr, "fpr")))
}
