#' The bottom concavity-respecting (BCR) curve
#'
#' The concave hull of (0, 0), (1, 1) and the bottoms of the empirical curve's steps. It has less
#' of [TCR][roc_tcr]'s upward bias.
#'
#' Zhao's thesis supports two readings of "the bottoms".
#'
#' * `"all"` is its written definition: the lowest sensitivity at each false positive rate
#'   \eqn{k/n}, for \eqn{k = 1, \dots, n} controls, along the chord where scores are tied. The AUC
#'   lies between TCR's less \eqn{1/n} and TCR's, and is at most \eqn{1 - 1/(2n)}.
#' * `"jumps"` reproduces its tables: only the points that are reached by a move to the right and
#'   left by a move that goes up. It has less error for weak markers, but collapses for strong ones:
#'   perfect separation gives an AUC of 0.5.
#'
#' With sampling weights, each control's step has its own width. The first step along a tie is then
#' as wide as the heaviest control's, or with clusters as an independent subject's.
#'
#' @inheritParams roc_empirical
#' @param corners A string: `"all"` or `"jumps"`.
#' @inherit roc_empirical return
#' @references Zhao X (2018). *Development and Evaluation of Concavity-Respecting ROC Curve
#'   Estimators*. MSPH thesis, Emory University.
#' @family estimators
#' @examples
#' fit <- roc_bcr(status ~ expression, data = ovarian)
#' fit
#' ci.auc(fit)
#' coords(fit, 0.95, input = "sensitivity")
#' plot(fit)
#' @export
roc_bcr <- function(..., corners = c("all", "jumps")) {
  fit_roc(if (missing(corners)) estimator_bcr() else estimator_bcr(corners), ...)
}

estimator_bcr <- function(corners = "all") {
  if (!missing(corners)) {
    corners <- check_choice(corners, c("all", "jumps"), "corners")
  }
  title <- if (corners == "all") "BCR" else "BCR (jumps)"
  list(name = "bcr", title = title, corners = corners)
}
