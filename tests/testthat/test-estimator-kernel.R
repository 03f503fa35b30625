test_that("kernel curves equal a direct sum of kernel CDFs, also with a far outlier", {
  withr::local_seed(7)
  samples <- list(
    list(controls = a, cases = c(b, 1e5)),
    list(controls = round(rnorm(300), 1), cases = rt(200, 1) + 1),
    list(controls = rnorm(30000), cases = c(rexp(20000), 1e9))
  )
  for (sample in samples) {
    for (kernel in c("gaussian", "epanechnikov", "rectangular", "triangular")) {
      points <- coords(
        fit_to(roc_kernel, sample, kernel = kernel, bw = c(0.3, 0.5)),
        c(1e-4, 1:9 / 10, 0.9999),
        "fpr"
      )
      expect_within(
        points$specificity,
        kernel_cdf(points$threshold, sample$controls, 0.3, kernel),
        1e-7
      )
      expect_within(
        points$sensitivity,
        1 - kernel_cdf(points$threshold, sample$cases, 0.5, kernel),
        1e-7
      )
    }
  }
  far <- roc_kernel(controls = a, cases = c(b, 1e5), bw = 1)
  expect_within(auc(far), mean(pnorm(outer(c(b, 1e5), a, "-") / sqrt(2))), 1e-8)
})

test_that("bandwidths equal those of stats", {
  withr::local_seed(8)
  sheather_jones <- function(x) bw.SJ(x, nb = 1e5, tol = 1e-8)
  for (draw in list(rnorm, rexp, runif, rlogis, function(n) rnorm(n, c(0, 5)))) {
    for (size in c(20, 100, 2000)) {
      sample <- list(controls = draw(size), cases = draw(size) + 1)
      ours <- function(...) {
        summary(fit_to(roc_kernel, sample, normalize = FALSE, ...))$parts$bandwidth
      }
      expect_within(ours() / sheather_jones(unlist(sample)), c(1, 1), 0.01)
      expect_within(ours(pooled = FALSE) / sapply(sample, sheather_jones), c(1, 1), 0.01)
      expect_equal(ours(bw = "nrd0", adjust = 2), rep(2 * bw.nrd0(unlist(sample)), 2))
    }
  }
})

test_that("Sheather-Jones falls back on nrd0, and says so", {
  sample <- list(controls = c(rep(0, 14), 1), cases = c(rep(0, 9), 2, 3, 5))
  expect_message(fit <- do.call(roc_kernel, sample), "nrd0")
  expect_equal(summary(fit)$parts$bandwidth[1], bw.nrd0(unlist(sample)))
  expect_match(printed(fit), "nrd0")
  withr::local_seed(9)
  interval <- ci.auc(fit, method = "bootstrap", boot.n = 200)
  expect_gt(attr(interval, "fell_back"), 100)
  expect_match(printed(interval), "fallback")
})

test_that("a bandwidth that the scores dwarf is refused", {
  expect_refusal(roc_kernel(y, c(a, b), bw = 1e-200), "score_range")
})
