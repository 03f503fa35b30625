# The level of roc.test(), and the coverage of simultaneous bands.

source("tools/validate/cells.R")
set.seed(2)
scenarios <- c(thesis, others)

# Two markers with the scenario's curve, whose normal scores have the given correlation.
null_pair <- function(cell, correlation) {
  scenario <- scenarios[[cell$scenario]]
  outcome <- rep(0:1, c(cell$n_controls, cell$n_cases))
  shared <- sqrt(correlation) * stats::rnorm(length(outcome))
  marker <- function(i) {
    u <- split(
      stats::pnorm(shared + sqrt(1 - correlation) * stats::rnorm(length(outcome))),
      outcome
    )
    scores <- Map(concaveroc:::draw_from, scenario[c("controls", "cases")], u)
    roc_empirical(outcome, unlist(scores, use.names = FALSE), direction = "<")
  }
  lapply(1:2, marker)
}

level_of <- function(reps, tests) {
  function(cell) {
    rejects <- function() {
      fits <- null_pair(cell, if (cell$paired) 0.5 else 0)
      p <- function(options) do.call(roc.test, c(fits, paired = cell$paired, options))$p.value
      vapply(tests, p, 0) < 0.05
    }
    rowMeans(replicate(reps, rejects()))
  }
}

grid <- function(scenario, sizes, ...) {
  merge(expand.grid(scenario = scenario, ..., stringsAsFactors = FALSE), sizes)
}

whole <- over_cells(
  grid(names(scenarios), sizes, paired = c(TRUE, FALSE)),
  level_of(4000, list(default = list(), delong = list(method = "delong")))
)
keep(whole, "auc_test")
large <- pmin(whole$n_cases, whole$n_controls) >= 50
report("AUC test, highest level", max(whole$default), at_most = 0.065)
report("AUC test, lowest level from 50 per group", min(whole$default[large]), 0.035)

few <- names(scenarios)[c(2, 4, 6)]
partial <- over_cells(
  grid(few, sizes[c(1, 2, 5), ], paired = TRUE),
  level_of(
    2000,
    list(
      partial_auc = list(partial.auc = c(0.8, 1), boot.n = 1000),
      specificity = list(sensitivity = 0.95, boot.n = 1000)
    )
  )
)
keep(partial, "other_tests")
for (index in c("partial_auc", "specificity")) {
  report(paste(index, "test, highest level"), max(partial[[index]]), at_most = 0.065)
  report(
    paste(index, "test, lowest level at 50 per group"),
    min(partial[[index]][partial$n_cases == 50]),
    0.035
  )
}

band_coverage <- function(cell) {
  fpr <- 1:49 / 50
  truth <- predict(scenarios[[cell$scenario]], fpr)
  covers <- function() {
    band <- ci.se(null_pair(cell, 0)[[1]], 1 - fpr, simultaneous = TRUE)
    all(band[, 1] <= truth & truth <= band[, 3])
  }
  c(coverage = mean(replicate(2000, covers())))
}
bands <- over_cells(grid(few, sizes[c(1, 3, 5, 6), ]), band_coverage)
keep(bands, "bands")
report("Simultaneous band, lowest coverage", min(bands$coverage), 0.93)
