scenario <- roc_scenario(population("norm", 1), population("norm"))

test_that("the summary is that of the kept replicates", {
  withr::local_seed(31)
  study <- roc_study(
    scenario,
    c(cases = 12, controls = 20),
    c("tcr", "binormal"),
    reps = 300,
    keep = TRUE
  )
  kept <- attr(study, "replicates")
  kept <- kept[kept$estimator == "binormal", ]
  error <- kept$estimate - pnorm(1 / sqrt(2))
  width <- kept$upper - kept$lower
  covered <- kept$lower <= pnorm(1 / sqrt(2)) & pnorm(1 / sqrt(2)) <= kept$upper
  with_se <- function(x) c(mean(x), sd(x) / sqrt(300))
  columns <- c(outer(c("", "_se"), c("bias", "mse", "coverage", "width"), function(se, name) {
    paste0(name, se)
  }))
  expect_within(
    unlist(study[2, columns]),
    sapply(list(error, error^2, covered, width), with_se),
    1e-8
  )
  expect_within(
    c(study$variance[2], study$variance_se[2]),
    c(var(error), with_se((error - mean(error))^2)[2]),
    1e-10
  )
  expect_identical(c(study$n_cases[1], kept$replicate), c(12, 1:300))
})

test_that("all estimators see the same samples, and failures are counted", {
  withr::local_seed(32)
  kept <- attr(roc_study(scenario, 10, c("tcr", "bcr"), reps = 200, keep = TRUE), "replicates")
  expect_within(
    kept$estimate[c(TRUE, FALSE)] - kept$estimate[c(FALSE, TRUE)],
    rep(0.05, 200),
    0.05 + 1e-12
  )
  coin <- population("binom", size = 1, prob = 0.5)
  study <- roc_study(roc_scenario(population("norm"), coin), 3, "binormal", reps = 2000)
  expect_within(study$failed / 2000, 0.25, 4 * sqrt(0.25 * 0.75 / 2000))
})

test_that("worker processes give the same study, on one thread each", {
  skip_if_not_installed("future.apply")
  scenarios <- list(scenario, roc_scenario(population("chisq", 3), population("chisq", 2)))
  run <- function() {
    withr::local_seed(33)
    study <- roc_study(
      scenarios,
      c(10, 30),
      c("bcr", "kernel"),
      c("auc", "specificity"),
      reps = 150,
      boot.n = 50,
      keep = TRUE
    )
    list(study, runif(1))
  }
  local <- run()
  old <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(old))
  expect_identical(run(), local)
  threads <- future::future(concaveroc:::worker_threads(8))
  expect_equal(future::value(threads), 1)
})

test_that("a study past the limits is refused", {
  expect_refusal(roc_study(scenario, reps = 1e12), "limit")
  expect_refusal(roc_study(scenario, n = 1e9), "limit")
  expect_refusal(roc_study(scenario, reps = 1e8, keep = TRUE), "limit")
  expect_refusal(
    roc_study(scenario, estimators = list(list("kernel", bandwidth = 1))),
    "argument",
    "bandwidth"
  )
})

test_that("a user's population takes its global variables and functions to a worker", {
  skip_if_not_installed("callr")
  scenario <- callr::r(function() {
    code <- "
      pi <- 0.25
      shifted <- function(x, by) if (by == 0) x else shifted(x + pi, by - 1)
      pmine <- function(q) pnorm(q - shifted(0, 4))
      qmine <- function(p) shifted(qnorm(p), 4)
    "
    eval(parse(text = code), globalenv())
    concaveroc::roc_scenario(concaveroc::population("mine"), concaveroc::population("norm"))
  })
  withr::local_seed(58)
  study <- roc_study(scenario, 50, "empirical", reps = 200)
  expect_within(c(study$truth, study$mean), rep(pnorm(1 / sqrt(2)), 2), 4 * study$bias_se)
})
