# Runs the R tests against the installed package, with the plot snapshots that R CMD check skips.

results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  package = "concaveroc",
  load_package = "installed",
  reporter = "check",
  stop_on_warning = TRUE
))
cat(
  sum(results$passed),
  "passed,",
  sum(results$failed),
  "failed,",
  sum(results$skipped),
  "skipped\n"
)
