test_that("rates at a threshold have Clopper-Pearson intervals", {
  found <- ci.thresholds(roc_bcr(y, c(a, b)), thresholds = c(3.25, 4.5))
  exact <- function(k) c(binom.test(k, 6)$conf.int[1], k / 6, binom.test(k, 6)$conf.int[2])
  expect_within(found$sensitivity, rbind(exact(6), exact(5)), 1e-12)
  expect_within(found$specificity, rbind(exact(3), exact(4)), 1e-12)
  expect_named(as.data.frame(found), c("threshold", "measure", "lower", "estimate", "upper"))
})

test_that("bootstrapped rates at a threshold are binomial", {
  withr::local_seed(20)
  fit <- roc_bcr(ovarian$status, -ovarian$expression, direction = ">")
  found <- ci.thresholds(fit, thresholds = -0.7, method = "bootstrap", boot.n = 1e5)
  expect_equal(found$sensitivity[-2], qbinom(c(0.025, 0.975), 30, 22 / 30) / 30)
})

test_that("a predictive value's interval holds its level", {
  withr::local_seed(21)
  truth <- 0.1 * pnorm(0.5) / (0.1 * pnorm(0.5) + 0.9 * pnorm(-0.5))
  covers <- function() {
    fit <- roc_empirical(controls = rnorm(40), cases = rnorm(25, 1), direction = "<")
    limits <- ci.coords(fit, 0.5, ret = "ppv", prevalence = 0.1)$ppv
    limits[1] <= truth && truth <= limits[3]
  }
  expect_gte(mean(replicate(500, covers())), 0.93)
})

test_that("the best point and its threshold have intervals in either direction", {
  for (method in c("default", "bootstrap")) {
    for (estimator in all_estimators[c("empirical", "bcr", "scr", "gaussian")]) {
      limits <- function(...) {
        withr::local_seed(22)
        ci.coords(estimator(ovarian$status, ...), "best", method = method, boot.n = 300)$threshold
      }
      upward <- limits(ovarian$expression)
      expect_false(is.unsorted(upward))
      expect_within(limits(-ovarian$expression, direction = ">"), -rev(upward), 1e-12)
    }
  }
})
