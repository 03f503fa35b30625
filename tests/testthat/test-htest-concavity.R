test_that("the test holds its level on the diagonal, and finds a hooked curve", {
  withr::local_seed(27)
  rejects <- function(mean, sd) {
    fit <- roc_empirical(controls = rnorm(100), cases = rnorm(100, mean, sd), direction = "<")
    concavity_test(fit, boot.n = 199)$p.value <= 0.05
  }
  expect_lte(mean(replicate(500, rejects(0, 1))), 0.06)
  expect_gte(mean(replicate(500, rejects(1, 3))), 0.8)
})

test_that("the gap is the largest distance from the empirical curve up to its hull", {
  withr::local_seed(28)
  for (i in 1:30) {
    fit <- fit_to(roc_empirical, random_sample(c(20, 25)))
    inside <- fit$specificities < 1
    gap <- max(predict(roc_tcr(fit), 1 - fit$specificities[inside]) - fit$sensitivities[inside])
    expect_within(c(concavity_test(fit, boot.n = 2)$estimate, summary(fit)$gap), c(gap, gap), 1e-12)
  }
})
