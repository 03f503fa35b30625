test_that("SCR equals its plain twin", {
  withr::local_seed(5)
  samples <- c(
    replicate(8, random_sample(), simplify = FALSE),
    lapply(list(c(150, 15), c(1, 40), c(700, 900), c(2000, 4000)), random_sample),
    list(list(controls = runif(400), cases = runif(400) + 0.4)),
    list(list(controls = runif(3000), cases = runif(3000) + 0.4))
  )
  for (sample in samples) {
    twin <- scr_points(sample)
    # Near the left side the curve is too steep to compare heights.
    inside <- twin$fpr > 1e-4
    fitted <- predict(fit_to(roc_scr, sample), pmin(twin$fpr[inside], 1))
    expect_within(fitted, twin$tpr[inside], 1e-6)
  }
})

test_that("SCR's slope is continuous, and is its likelihood ratio", {
  fit <- roc_scr(status ~ expression, ovarian)
  jump <- function(step) max(abs(diff(predict(fit, seq(0.05, 0.95, step)), differences = 2))) / step
  expect_lt(jump(1e-5), jump(1e-4) / 5)
  scores <- c(0.65, 0.75, 1)
  fpr <- 1 - coords(fit, scores)$specificity
  slope <- (predict(fit, fpr + 1e-6) - predict(fit, fpr - 1e-6)) / 2e-6
  expect_within(likelihood_ratio(fit, scores)$likelihood_ratio / slope, rep(1, 3), 1e-4)
})

test_that("SCR has much less error than the empirical curve, and is consistent", {
  withr::local_seed(12)
  ratio <- function(scenarios, n, reps) {
    study <- roc_study(scenarios, n, c("scr", "empirical"), "ase", reps = reps, interval = "none")
    study$mean[c(TRUE, FALSE)] / study$mean[c(FALSE, TRUE)]
  }
  expect_lte(max(ratio(smoothing_scenarios()[-2], 50, 1000)), 0.7)
  mixed <- population("mixture", population("norm"), population("norm", 3))
  expect_lte(ratio(roc_scenario(mixed, population("norm")), 10000, 60), 1.1)
})

test_that("SCR handles perfect separation", {
  expect_gt(auc(roc_scr(controls = 1:20, cases = 21:40)), 0.99)
})

test_that("SCR starts above the origin only when the data say so", {
  start <- function(controls, cases) {
    predict(fit_to(roc_scr, list(controls = controls, cases = cases)), 0)
  }
  for (n in c(500, 10000)) {
    expect_within(start(ppoints(n), ppoints(n) + 0.4), 0.4, 0.06)
  }
  expect_lt(start(qexp(ppoints(100)), qexp(ppoints(100), 0.1)), 0.01)
})
