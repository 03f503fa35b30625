test_that("each row equals the marker's own fit and rank test", {
  withr::local_seed(29)
  outcome <- rep(0:1, c(25, 15))
  x <- round(matrix(rnorm(40 * 12), 40) + outer(outcome, seq(-2, 2, length.out = 12)), 1)
  x[sample(length(x), 20)] <- NA
  for (estimator in c("bcr", "kernel")) {
    screen <- roc_screen(outcome, x, estimator, sensitivity = 0.9)
    for (j in 1:12) {
      fit <- match.fun(paste0("roc_", estimator))(outcome, x[, j], direction = "auto", quiet = TRUE)
      expect_identical(screen$direction[j], fit$direction)
      expect_within(
        unlist(screen[
          j,
          c("conf.low", "auc", "conf.high", "empirical_auc", "specificity", "p.value", "n_dropped")
        ]),
        c(
          ci.auc(fit),
          auc(roc_empirical(fit, quiet = TRUE)),
          coords(fit, 0.9, "sensitivity")$specificity,
          wilcox.test(x[, j] ~ outcome, exact = FALSE)$p.value,
          sum(is.na(x[, j]))
        ),
        1e-12
      )
    }
    expect_identical(screen$p.adjusted, p.adjust(screen$p.value, "BH"))
  }
})

test_that("a useless column gives a row that says so", {
  screen <- roc_screen(y, data.frame(good = c(a, b), flat = 1, gone = NA))
  expect_identical(screen$marker, c("good", "flat", "gone"))
  expect_match(paste(screen$note, collapse = ";"), "NA;constant;all missing")
  expect_identical(screen$p.value[2:3], c(NA_real_, NA_real_))
  expect_refusal(roc_screen(y, data.frame(id = letters[1:12])), "scores", "id")
  expect_refusal(roc_screen(y, matrix(0, 3, 12)), "length", "t()")
})
