#' The top concavity-respecting (TCR) curve
#'
#' The least concave majorant of the empirical curve, also called the ROC convex hull: the lowest
#' concave function \eqn{R} with \eqn{R(u) \ge R_{emp}(u)}{R(u) >= Remp(u)} at every false positive
#' rate \eqn{u}. Each of its corners is a threshold that can be applied. Its AUC is biased upwards,
#' by an amount that shrinks like \eqn{n^{-2/3}}{n^(-2/3)}.
#'
#' @inheritParams roc_empirical
#' @inherit roc_empirical return
#' @references Zhao X (2018). *Development and Evaluation of Concavity-Respecting ROC Curve
#'   Estimators*. MSPH thesis, Emory University.
#'
#'   Provost F, Fawcett T (2001). Robust classification for imprecise environments. *Machine
#'   Learning* 42, 203-231.
#' @family estimators
#' @examples
#' roc_tcr(status ~ expression, data = ovarian)
#' @export
roc_tcr <- function(...) {
  fit_roc(estimator_tcr(), ...)
}

estimator_tcr <- function() {
  list(name = "tcr", title = "TCR")
}
