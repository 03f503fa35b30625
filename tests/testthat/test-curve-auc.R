test_that("whole and partial areas equal pROC's", {
  withr::local_seed(4)
  curves <- c(
    proc(outcome ~ s100b + ndka + wfns, asah),
    replicate(40, do.call(proc, random_sample(c(25, 31))), FALSE)
  )
  cases <- expand.grid(
    range = 1:4,
    focus = c("sp", "se"),
    correct = c(FALSE, TRUE),
    stringsAsFactors = FALSE
  )
  for (curve in curves) {
    ranges <- list(c(1, 0.8), c(0, 1), c(0.4, 0.41), runif(2))
    areas <- function(x) {
      area <- function(range, focus, correct, ...) {
        auc(
          x,
          partial.auc = ranges[[range]],
          partial.auc.focus = focus,
          partial.auc.correct = correct,
          ...
        )
      }
      extra <- if (inherits(x, "roc")) list(allow.invalid.partial.auc.correct = TRUE)
      c(auc(x), do.call(mapply, c(area, cases, list(MoreArgs = extra))))
    }
    expect_within(areas(roc_empirical(curve)), areas(curve), 1e-12)
  }
})

test_that("a smooth curve's areas are the integrals of its heights", {
  for (estimator in all_estimators[-(1:4)]) {
    fit <- estimator(ovarian$status, ovarian$expression)
    # The midpoint rule needs this many points where a compact kernel makes the curve jump.
    grid <- (1:1e6 - 0.5) / 1e6
    expect_within(auc(fit), mean(predict(fit, grid)), 1e-6)
    expect_within(auc(fit, c(0.7, 0.9)), 0.2 * mean(predict(fit, 0.1 + 0.2 * grid)), 1e-7)
    specificities <- coords(fit, 0.8 + 0.2 * grid, "sensitivity")$specificity
    expect_within(auc(fit, c(0.8, 1), "sensitivity"), 0.2 * mean(specificities), 1e-6)
  }
})

test_that("a partial area names its axis, and refuses percentages", {
  fit <- roc_bcr(y, c(a, b))
  expect_match(printed(auc(fit, partial.auc = c(1, 0.9))), "specificity 0.9 to 1")
  expect_refusal(auc(fit, partial.auc = c(100, 90)), "argument", "percent")
})
