#' The smooth concavity-respecting (SCR) curve
#'
#' This package's own estimator. The curve is concave, has a continuous slope, and is unchanged by
#' any increasing transform of the scores. It chooses its smoothing from the data, and is consistent
#' for every concave curve. `vignette("choosing")` measures its error.
#'
#' SCR gains its precision by shrinking towards a moderate marker, so in a small sample its AUC is
#' too high for a weak one: about 0.57 on pure noise at 20 per group. Judge whether a marker works
#' from [its interval][ci.auc.concaveroc], which does not share that bias.
#'
#' @section Definition:
#' With \eqn{n} controls and \eqn{m} cases, let \eqn{N = n + m} and \eqn{v = 1/n + 1/m}. Let
#' \eqn{\pi(p)} be the probability that the subject at pooled rank \eqn{p \in [0, 1]}{0 <= p <= 1}
#' is a case. The curve has specificity \eqn{(N/n) \int_0^p (1 - \pi)} and sensitivity \eqn{(N/m)
#' \int_p^1 \pi}, and is concave because \eqn{\pi} never falls. \eqn{\pi} is linear between knots,
#' and is found so:
#'
#' 1. **Cells.** The knots are \eqn{(1 - \cos(180^\circ k / K)) / 2}{(1 - cospi(k / K)) / 2} for
#'    \eqn{k = 0, \dots, K}, with \eqn{K = 3 \sqrt{N}} rounded up and kept between 24 and 2048. The
#'    ranks are cut midway between knots, and a tied block is spread evenly over its ranks.
#' 2. **Separation.** From the Mann-Whitney count \eqn{U}, take
#'    \eqn{d_0 = \sqrt{2} \Phi^{-1}((U + 1/4) / (nm + 1/2))} and \eqn{g = 0.85 - d_0}. Then
#'    \eqn{d = \max(d_0 + v g / (v + 0.15 + g^4 / 2), \sqrt{v} / 4)} and \eqn{d_1 = \max(d, d_0)}.
#' 3. **Pilot.** Average the log odds of eight models, weighted by prior times Bernoulli likelihood.
#'    Each is a mixture of unit normals. Four have prior weight 5 and the AUC \eqn{\Phi(d /
#'    \sqrt{2})}: the equal-variance binormal, and three with components \eqn{\sqrt{d^2 + 1.2^2}}
#'    apart, in which some cases are like controls, or the converse, or both equally. Four have
#'    prior weight 1, the AUC \eqn{\Phi(d_1 / \sqrt{2})} and components \eqn{\sqrt{d_1^2 + 3.5^2}}
#'    apart: the same three, and one in which an equal share of each group lies on its own side of a
#'    common component.
#' 4. **Correction.** Smooth the residuals with a first-difference Whittaker smoother whose
#'    bandwidth is \eqn{v^{1/3} / 8} of the knots, and add them with the weight
#'    \eqn{1 - \min(1, E / (2D)) v / (v + 0.002)}. \eqn{D} is the integrated square of the
#'    cumulative residual, and \eqn{E} its expectation under the pilot.
#' 5. **Constraints.** Take the isotonic regression, clip it to \eqn{[0, 1]}, and scale the odds so
#'    that \eqn{\pi} integrates to \eqn{m/N}. If the AUC exceeds that of the cells' concave hull,
#'    mix with the diagonal until they are equal.
#'
#' As the groups grow, the weight tends to 1 and the bandwidth to 0. [summary()][summary.concaveroc]
#' shows `separation` (\eqn{d}), `residual_weight` and `residual_bandwidth`. A threshold is placed
#' on the curve by the share of all subjects below it, which rises linearly through an untied score
#' and jumps at a tie.
#'
#' @inheritParams roc_empirical
#' @inherit roc_empirical return
#' @references The hull that it smooths: Zhao X (2018). *Development and Evaluation of
#'   Concavity-Respecting ROC Curve Estimators*. MSPH thesis, Emory University.
#' @seealso [likelihood_ratio()] for its slope, and [concavity_test()] for its assumption.
#' @family estimators
#' @examples
#' fit <- roc_scr(status ~ expression, data = ovarian)
#' summary(fit)
#' plot(fit)
#' @export
roc_scr <- function(...) {
  fit_roc(estimator_scr(), ...)
}

estimator_scr <- function() {
  list(name = "scr", title = "SCR")
}
