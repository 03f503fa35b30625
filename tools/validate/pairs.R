# Pairs of markers that have the same curve, and how often a test rejects that.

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
    colMeans(do.call(rbind, replicate(reps, rejects(), simplify = FALSE)))
  }
}

grid <- function(scenario, sizes, ...) {
  merge(expand.grid(scenario = scenario, ..., stringsAsFactors = FALSE), sizes)
}
