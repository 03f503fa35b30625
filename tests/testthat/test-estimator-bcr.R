test_that("the empirical curve and the hulls have their known values", {
  samples <- list(
    setNames(split(ovarian$expression, ovarian$status), c("controls", "cases")),
    list(controls = 1:20, cases = 21:40),
    list(controls = rep(0, 20), cases = 1:20),
    list(controls = a, cases = b)
  )
  known <- rbind(
    c(0.808696, 0.841304, 0.810507, 0.798551, 0.195652, 0.391304, 0.347826, 0.239130),
    c(1, 1, 0.975, 0.5, 1, 1, 0.9525, 0.05),
    c(1, 1, 0.975, 0.5, 1, 1, 0.9525, 0.05),
    c(0.833333, 0.875, 0.75, 0.722222, 0.5, 0.55, 0.383333, 0.15)
  )
  for (i in seq_along(samples)) {
    fits <- lapply(rank_estimators[1:4], fit_to, samples[[i]])
    specificity <- function(fit) coords(fit, 0.95, input = "sensitivity")$specificity
    expect_within(c(sapply(fits, auc), sapply(fits, specificity)), known[i, ], 1e-6)
  }
})

test_that("the hulls equal the steepest-slope algorithm, and BCR is within 1/n below TCR", {
  withr::local_seed(1)
  agrees <- function(sample) {
    fits <- lapply(concave_estimators[1:3], fit_to, sample)
    same <- function(fit, rule) {
      slow <- unlist(steepest_slope_hull(sample, rule))
      fast <- c(fit$sensitivities, fit$specificities)
      length(slow) == length(fast) && max(abs(slow - fast)) < 1e-12
    }
    gap <- fits$tcr$auc - fits$bcr$auc
    all(mapply(same, fits, names(fits))) &&
      gap > -1e-12 &&
      gap < 1 / length(sample$controls) + 1e-12
  }
  expect_identical(Filter(Negate(agrees), replicate(3000, random_sample(), FALSE)), list())
})

test_that("a long curve's hull, which skips stretches, equals one from base R's chull()", {
  withr::local_seed(2)
  sample <- list(controls = rnorm(1e5), cases = rnorm(1e5, 1))
  is_case <- rep(0:1, each = 1e5)[order(unlist(sample), decreasing = TRUE)]
  x <- cumsum(1 - is_case)
  y <- cumsum(is_case)
  kept <- list(tcr = TRUE, bcr = is_case == 0, jumps = is_case == 0 & c(is_case[-1], 0) == 1)
  for (rule in names(kept)) {
    px <- c(0, x[kept[[rule]]], 1e5, 1e5) / 1e5
    py <- c(0, y[kept[[rule]]], 1e5, 0) / 1e5
    i <- chull(px, py)
    area <- abs(sum(px[i] * py[c(i[-1], i[1])] - py[i] * px[c(i[-1], i[1])])) / 2
    expect_within(auc(fit_to(concave_estimators[[rule]], sample)), area, 1e-12)
  }
})

test_that("skipping stretches is exact with ties too", {
  withr::local_seed(42)
  for (shift in c(-1, 0, 1, 8)) {
    sample <- list(controls = round(rnorm(9000), 4), cases = round(rnorm(7000, shift), 4))
    for (rule in c("tcr", "bcr", "jumps")) {
      fast <- curve_of(fit_to(concave_estimators[[rule]], sample))[1:2]
      expect_within(unlist(fast), unlist(steepest_slope_hull(sample, rule)), 1e-12)
    }
  }
})

test_that("weights near the limit do not overflow a hull's turns", {
  x <- rep(1:3, 2)
  outcome <- rep(0:1, each = 3)
  w <- c(31, 17, 7, 5, 13, 26)
  large <- roc_bcr(outcome, x, weights = w * 1e7 + c(1, 3, 7, 9, 11, 13))
  expect_within(auc(large), auc(roc_tcr(outcome, x, weights = w)), 1e-6)
})
