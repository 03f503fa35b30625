# The level of roc.test(), and the coverage of simultaneous bands.

source("tools/validate/cells.R")
source("tools/validate/pairs.R")
set.seed(2)

whole <- over_cells(
  grid(names(scenarios), sizes, paired = c(TRUE, FALSE)),
  level_of(4000, list(default = list(), delong = list(method = "delong")))
)
keep(whole, "auc_test")
large <- pmin(whole$n_cases, whole$n_controls) >= 50
report("AUC test, highest level", max(whole$default), at_most = 0.065)
report("AUC test, lowest level from 50 per group", min(whole$default[large]), 0.035)

partial <- over_cells(
  grid(names(scenarios), sizes[c(1, 2, 5), ], paired = TRUE),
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

cells <- grid(names(scenarios)[c(2, 4, 6, 10, 11)], sizes[c(1, 3, 5, 6), ])
bands <- over_cells(cells, function(cell) {
  fpr <- 1:49 / 50
  truth <- predict(scenarios[[cell$scenario]], fpr)
  covers <- function() {
    band <- ci.se(null_pair(cell, 0)[[1]], 1 - fpr, simultaneous = TRUE)
    all(band[, 1] <= truth & truth <= band[, 3])
  }
  c(coverage = mean(replicate(2000, covers())))
})
keep(bands, "bands")
report("Simultaneous band, lowest coverage", min(bands$coverage), 0.93)
