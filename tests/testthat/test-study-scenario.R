test_that("a scenario knows its true values", {
  normal <- roc_scenario(population("normal", mean = 1, sd = 2), population("norm"))
  expect_within(auc(normal), pnorm(1 / sqrt(5)), 1e-8)
  expect_within(coords(normal, 0.95, "sensitivity")$specificity, pnorm(qnorm(0.05, 1, 2)), 1e-12)
  power <- roc_scenario(population("exp", rate = 0.25), population("exp"))
  expect_within(auc(power, c(0.8, 1)), 0.2^1.25 / 1.25, 1e-8)
  counts <- roc_scenario(population("pois", lambda = 3), population("pois", lambda = 1))
  expect_within(auc(counts), sum(dpois(0:50, 3) * (ppois(0:50, 1) - dpois(0:50, 1) / 2)), 1e-6)
  mixed <- population("mixture", population("norm"), population("norm", 3), weights = c(3, 1))
  expect_within(
    auc(roc_scenario(population("norm", 1), mixed)),
    sum(c(0.75, 0.25) * pnorm(c(1, -2) / sqrt(2))),
    1e-8
  )
})

test_that("every population is drawn from its own distribution", {
  withr::local_seed(30)
  populations <- list(
    population("norm", 1, 2),
    population("lnorm", 0.5, 0.7),
    population("logis", 1, 0.5),
    population("gamma", 4, rate = 1.5),
    population("gamma", shape = 0.5, scale = 3),
    population("exp", 2),
    population("beta", 2, 0.5),
    population("weibull", 1.5, 2),
    population("t", 3),
    population("unif", -1, 3),
    population("t", 5, ncp = 1),
    population("chisq", df = 2),
    population("binom", size = 4, prob = 0.3),
    population("mixture", population("norm"), population("exp", 0.5), weights = c(0.2, 0.8)),
    population("mixture", population("pois", 0), population("cauchy", 1), weights = c(0.3, 0.7))
  )
  scenarios <- c(
    lapply(populations, roc_scenario, population("norm", 0.5)),
    lapply(populations, roc_scenario, cases = population("norm", 1.5))
  )
  study <- roc_study(scenarios, 100, "empirical", reps = 200, interval = "none")
  expect_lte(max(abs(study$bias / study$bias_se)), 4)
})

test_that("a wrong population is refused", {
  expect_refusal(population("gauss"), "population", "pgauss")
  expect_refusal(population("gamma", shape = -1), "population")
  expect_refusal(population("norm", men = 1), "population", "men")
})
