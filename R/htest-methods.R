# The tests behind roc.test(). as_htest() describes what each returns.

student_test <- function(name, difference, variance, df = Inf, symbol = "Z") {
  statistic <- if (difference == 0) 0 else difference / sqrt(variance)
  list(
    name = name,
    statistic = `names<-`(statistic, symbol),
    parameter = if (is.finite(df)) c(df = df),
    less = stats::pt(statistic, df),
    greater = stats::pt(-statistic, df),
    limits = function(tail) difference + c(1, -1) * stats::qt(tail, df) * sqrt(variance)
  )
}

welch_df <- function(terms, sizes) {
  if (sum(terms) == 0) Inf else sum(terms)^2 / sum(terms^2 / (sizes - 1))
}

# The two empirical AUCs, their `sizes` and `variances` with a column for each marker and a row for
# each group, and the independent `terms` of their difference's variance.
delong_parts <- function(pair) {
  a <- pair$fits[[1]]$empirical
  b <- pair$fits[[2]]$empirical
  variances <- matrix(c(a$variances, b$variances), 2)
  terms <- if (pair$paired) abs(a$variances + b$variances - 2 * covariance_terms(pair$fits))
  list(
    auc = c(a$auc, b$auc),
    sizes = matrix(c(a$sizes, b$sizes), 2),
    variances = variances,
    terms = terms %||% c(variances)
  )
}

both_groups <- function(x) {
  x[1, ] + x[2, ]
}

delong_test <- function(pair, query) {
  if (query$output != "auc") {
    check_delong(pair$fits, query)
  }
  parts <- delong_parts(pair)
  df <- if (pair$paired) Inf else welch_df(both_groups(parts$variances), both_groups(parts$sizes))
  symbol <- if (pair$paired) "Z" else "D"
  test <- student_test("DeLong's test", parts$auc[1] - parts$auc[2], sum(parts$terms), df, symbol)
  c(test, list(estimates = parts$auc, label = if (!has_delong(pair$fits, query)) "empirical AUC"))
}

score_test <- function(pair) {
  parts <- delong_parts(pair)
  difference <- parts$auc[1] - parts$auc[2]
  # These floors stand for misordered pairs that a small sample may lack. Calibrated by simulation.
  floors <- (if (pair$paired) 0.01 else 0.05) / parts$sizes^2
  used <- seq_along(parts$terms)
  least <- sum(floors[used])
  variance <- sum(parts$terms) + least
  df <- 2 * welch_df(parts$terms + floors[used], parts$sizes[used])
  # Lowering the difference by x, of which the first marker takes `share`, makes its variance
  # variance + slope x - curvature x^2.
  g <- both_groups(0.25 / parts$sizes)
  own <- both_groups(parts$variances + floors)
  share <- c(g[1] / sum(g), own[1] / sum(own))
  tilt <- g * (2 * parts$auc - 1)
  slope <- tilt[1] * share - tilt[2] * (1 - share)
  curvature <- g[1] * share^2 + g[2] * (1 - share)^2
  null <- max(least, variance + slope * difference - curvature * difference^2)
  test <- student_test("Score test of the ranks", difference, null, df, "T")
  test$limits <- function(tail) {
    t2 <- stats::qt(tail, df)^2
    shrink <- 1 + t2 * curvature
    shift <- t2 * slope / 2
    half <- sqrt(shift^2 + shrink * t2 * variance)
    reach <- function(side) max((half + side * shift) / shrink, sqrt(t2 * least))
    difference + c(-reach(1), reach(-1))
  }
  test
}

bootstrap_test <- function(pair, query, estimates, plan) {
  draws <- replicate_pair(pair$fits, query, pair$paired, plan)
  variance <- stats::var(draws$values[1, ] - draws$values[2, ])
  test <- student_test("Bootstrap test", estimates[1] - estimates[2], variance, symbol = "D")
  c(test, list(detail = paste0(" (", describe_resampling(draws, plan), ")")))
}

percentile_test <- function(pair, query, plan) {
  padded <- list(name = "padded")
  draws <- replicate_pair(pair$fits, query, pair$paired, plan, list(padded, padded))
  differences <- draws$values[1, ] - draws$values[2, ]
  # The padding can leave a tie a hair away from zero. Ties count in both tails.
  scale <- if (query$output == "partial_auc" && !query$correct) diff(query$at) else 1
  differences[abs(differences) < 1e-5 * scale] <- 0
  share_of <- function(beyond) (1 + sum(beyond)) / (1 + length(beyond))
  list(
    name = "Percentile bootstrap test of the ranks",
    detail = paste0(" (", describe_resampling(draws, plan), ")"),
    less = share_of(differences >= 0),
    greater = share_of(differences <= 0),
    limits = function(tail) stats::quantile(differences, c(tail, 1 - tail), names = FALSE, type = 6)
  )
}
