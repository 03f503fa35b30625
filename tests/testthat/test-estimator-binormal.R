test_that("the moment fit has its closed forms", {
  fit <- roc_binormal(controls = a, cases = b)
  intercept <- (mean(b) - mean(a)) / sd(b)
  slope <- sd(a) / sd(b)
  expect_within(auc(fit), pnorm(intercept / sqrt(1 + slope^2)), 1e-14)
  expect_within(predict(fit, 0:50 / 50), pnorm(intercept + slope * qnorm(0:50 / 50)), 1e-13)
  expect_equal(
    summary(roc_binormal(controls = -a, cases = -b, direction = ">"))$parts,
    list(a = intercept, b = slope, mean = -c(mean(a), mean(b)), sd = c(sd(a), sd(b)))
  )
})

test_that("the probit fit is pROC's curve", {
  for (curve in proc(outcome ~ s100b + ndka + wfns, asah)) {
    theirs <- pROC::smooth(curve)
    fit <- roc_binormal(curve, method = "probit")
    expect_within(
      coords(fit, theirs$sensitivities, "sensitivity")$specificity[-(1:2)],
      theirs$specificities[-(1:2)],
      1e-12
    )
  }
  expect_refusal(coords(fit, 2), "thresholds")
  expect_refusal(roc_binormal(controls = 1:5, cases = 6:9, method = "probit"), "too_few_points")
})

test_that("normalize = TRUE fits the normal scores, and reports thresholds on the marker's scale", {
  x <- ovarian$expression
  z <- qnorm(rank(x) / 54)
  for (estimator in scale_estimators[c("binormal", "rectangular", "logconcave", "smoothed")]) {
    fit <- estimator(ovarian$status, x, normalize = TRUE)
    expect_within(
      unlist(coords(fit, x)[-1]),
      unlist(coords(estimator(ovarian$status, z), z)[-1]),
      1e-7
    )
  }
})

test_that("a group with one distinct score is refused", {
  for (estimator in list(roc_binormal, roc_logconcave)) {
    expect_refusal(estimator(controls = rep(0, 9), cases = b), "constant_group", "single")
  }
})
