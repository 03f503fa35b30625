#' The likelihood ratio and the probability of disease at a score
#'
#' The slope of a ROC curve is the marker's likelihood ratio \eqn{L}: how much commoner that score
#' is among cases than among controls. At prevalence \eqn{p}, the probability of disease is
#' \eqn{p L / (p L + 1 - p)}. A concave fit makes both rise with the score.
#'
#' A score is placed on the curve by its mid-rank among all the subjects. For [roc_tcr()] the
#' probabilities at the sample's prevalence are then the isotonic regression of the outcome on the
#' score. A hull's ratio is a step function, which can be 0 or infinite at the ends; [roc_scr()]'s
#' is continuous.
#'
#' @param fit A concave fit, from [roc_scr()], [roc_bcr()] or [roc_tcr()].
#' @param score A vector of scores: numbers, or the levels of an ordered factor.
#' @param prevalence `NULL` for the sample's share of cases, or a number between 0 and 1.
#' @return A data frame with `score`, `likelihood_ratio` and `probability`.
#' @references Choi BCK (1998). Slopes of a receiver operating characteristic curve and likelihood
#'   ratios for a diagnostic test. *American Journal of Epidemiology* 148, 1127-1132.
#' @examples
#' fit <- roc_scr(status ~ expression, data = ovarian)
#' likelihood_ratio(fit, c(0.6, 0.8, 1.2), prevalence = 0.1)
#' @export
likelihood_ratio <- function(fit, score, prevalence = NULL) {
  check_given(missing(fit), "fit")
  check_given(missing(score), "score")
  fit <- check_fit(fit)
  if (!is_concave(fit)) {
    abort("argument", "The likelihood ratio needs a concave fit, such as `roc_scr(fit)`.")
  }
  p <- prevalence_of(fit, prevalence)
  score <- read_values(fit, score, "score")
  slope <- core(core_slopes(fit, score, runner()))
  new_table(list(
    score = if (is.factor(fit$data$prototype)) {
      typed_thresholds(fit, score)
    } else {
      as_marker(score, fit$data$prototype)
    },
    likelihood_ratio = slope,
    probability = stats::plogis(log(slope) + stats::qlogis(p))
  ))
}
