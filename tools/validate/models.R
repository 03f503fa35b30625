# How often a model that holds is moved to normal scores, or refused.

source("tools/validate/cells.R")
set.seed(6)

draws <- list(
  `N(0.5,1)` = function(n, case) stats::rnorm(n, 0.5 * case),
  `N(1.5,1)` = function(n, case) stats::rnorm(n, 1.5 * case),
  `N(2.5,1)` = function(n, case) stats::rnorm(n, 2.5 * case),
  `N(3,1)` = function(n, case) stats::rnorm(n, 3 * case),
  `N(2, sd 2)` = function(n, case) stats::rnorm(n, 2 * case, 1 + case),
  `Logistic, shift 2` = function(n, case) stats::rlogis(n, 2 * case),
  `Gamma(4) v Gamma(2)` = function(n, case) stats::rgamma(n, 2 + 2 * case)
)
estimators <- list(
  binormal = roc_binormal,
  kernel = roc_kernel,
  logconcave = roc_logconcave,
  logconcave_smooth = function(...) roc_logconcave(..., smooth = TRUE)
)
cells <- expand.grid(
  scenario = names(draws),
  estimator = names(estimators),
  n = c(20, 50, 200, 500, 1e4, 1e6),
  stringsAsFactors = FALSE
)
cells <- cells[cells$estimator != "binormal" | startsWith(cells$scenario, "N("), ]
cells$reps <- pmin(1000, pmax(4, 2e6 / cells$n))

fate <- function(cell) {
  draw <- draws[[cell$scenario]]
  fit <- function() {
    estimators[[cell$estimator]](
      controls = draw(cell$n, 0),
      cases = draw(cell$n, 1),
      direction = "<",
      quiet = TRUE
    )
  }
  fate_of <- function(fit) c(fit$estimator$normalize, isTRUE(fit$estimator$halved))
  found <- replicate(cell$reps, tryCatch(fate_of(fit()), concaveroc_error = function(e) c(NA, NA)))
  c(
    moved = mean(found[1, ] %in% TRUE),
    narrowed = mean(found[2, ] %in% TRUE),
    refused = mean(is.na(found[1, ]))
  )
}
table <- over_cells(cells, fate)
keep(table, "models")
report("Models that hold, highest share moved to normal scores", max(table$moved), at_most = 0.05)
report("Models that hold, highest share refused", max(table$refused), at_most = 0.005)
