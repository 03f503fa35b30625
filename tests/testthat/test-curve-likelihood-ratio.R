test_that("TCR's probabilities are the isotonic regression", {
  withr::local_seed(13)
  x <- sort(rnorm(200))
  outcome <- rbinom(200, 1, plogis(2 * x))
  expect_within(likelihood_ratio(roc_tcr(outcome, x), x)$probability, isoreg(outcome)$yf, 1e-12)
  lower <- roc_tcr(outcome, -x, direction = ">")
  expect_within(likelihood_ratio(lower, -x)$probability, isoreg(outcome)$yf, 1e-12)
})

test_that("the probability follows Bayes's rule, for concave fits alone", {
  found <- likelihood_ratio(roc_bcr(y, c(a, b)), 6, prevalence = 0.2)
  expect_equal(found$probability, found$likelihood_ratio / (found$likelihood_ratio + 4))
  expect_refusal(likelihood_ratio(roc_kernel(y, c(a, b)), 6), "argument", "concave")
})
