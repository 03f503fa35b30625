#' The binormal ROC curve
#'
#' \deqn{R(u) = \Phi(a + b \Phi^{-1}(u)), \qquad \mathrm{AUC} = \Phi(a / \sqrt{1 + b^2})}{R(u) =
#' pnorm(a + b qnorm(u)), AUC = pnorm(a / sqrt(1 + b^2))}
#'
#' * `"moments"` takes \eqn{a} as the difference of the groups' means over the cases' standard
#'   deviation, and \eqn{b} as the controls' standard deviation over the cases'. It depends on the
#'   marker's scale, and is badly wrong for skewed scores: check `plot(fit, type = "density")`.
#' * `"probit"` regresses the probit of specificity on the probit of sensitivity over the empirical
#'   points inside the unit square, as [pROC::smooth()] does. It uses only the ranks, and has no
#'   thresholds.
#'
#' @inheritParams roc_empirical
#' @param method A string: `"moments"` or `"probit"`.
#' @param normalize A flag. If `TRUE`, the pooled scores are first replaced by
#'   `qnorm(rank / (N + 1))`, with mid-ranks. Thresholds are still reported on the marker's scale.
#' @inherit roc_empirical return
#' @inherit roc_empirical references
#' @family estimators
#' @examples
#' summary(roc_binormal(status ~ log(expression), data = ovarian))
#' @export
roc_binormal <- function(..., method = c("moments", "probit"), normalize = FALSE) {
  fit_roc(estimator_binormal(method, normalize), ...)
}

estimator_binormal <- function(method = "moments", normalize = FALSE) {
  method <- check_choice(method, c("moments", "probit"), "method")
  list(
    name = "binormal",
    title = if (method == "probit") "Binormal (probit)" else "Binormal",
    method = method,
    normalize = check_flag(normalize, "normalize")
  )
}
