models <- scale_estimators[c("binormal", "gaussian", "logconcave", "smoothed")]

# NA if the fit is refused.
is_sound <- function(estimator, ...) {
  fit <- tryCatch(estimator(..., quiet = TRUE), concaveroc_error_misfit = function(e) NULL)
  if (is.null(fit)) {
    return(NA)
  }
  empirical <- ci.auc(roc_empirical(fit, quiet = TRUE))
  abs(auc(fit) - empirical[2]) <= 0.01 || (empirical[1] <= auc(fit) && auc(fit) <= empirical[3])
}

test_that("a default model agrees with the ranks of real markers, or is refused", {
  skip_if_not_installed("MASS")
  skip_if_not_installed("survival")
  pbc <- within(survival::pbc, dead <- status == 2)
  tables <- list(
    list(asah$outcome, asah[c("s100b", "ndka", "age", "wfns")]),
    list(MASS::Pima.te$type, MASS::Pima.te[1:7]),
    list(MASS::biopsy$class, MASS::biopsy[2:10]),
    list(
      pbc$dead,
      pbc[c("bili", "chol", "albumin", "copper", "alk.phos", "ast", "protime", "edema")]
    ),
    list(survival::flchain$death, survival::flchain[c("kappa", "lambda", "creatinine")])
  )
  sound <- unlist(lapply(tables, function(table) {
    lapply(table[[2]], function(x) sapply(models, is_sound, table[[1]], x, direction = "auto"))
  }))
  expect_length(sound, 31 * 4)
  expect_true(all(sound, na.rm = TRUE))
  expect_lt(mean(is.na(sound)), 0.25)
})

test_that("a default model agrees with the ranks of skewed, zero-inflated and rated scores", {
  withr::local_seed(53)
  for (shape in c(function(z) exp(2 * z), score_kinds[c("zero_inflated", "binary", "ordered")])) {
    for (size in c(40, 400, 40000)) {
      outcome <- rep(0:1, size / 2)
      scores <- shape(rnorm(size, outcome))
      expect_true(all(sapply(models, is_sound, outcome, scores, direction = "<"), na.rm = TRUE))
    }
  }
})

test_that("a model that holds keeps its scale", {
  withr::local_seed(54)
  for (estimator in models) {
    fit <- function() fit_to(estimator, list(controls = rnorm(40), cases = rnorm(40, 1.5)))
    expect_lte(mean(replicate(200, fit()$estimator$normalize)), 0.05)
  }
})

test_that("a contradicted model moves to normal scores and says so, unless the scale is given", {
  withr::local_seed(55)
  outcome <- rep(0:1, 200)
  x <- exp(2 * rnorm(400, 1.5 * outcome))
  expect_message(fit <- roc_binormal(outcome, x), "normal scores")
  expect_match(printed(fit), "on normal scores.*contradict")
  normalized <- roc_binormal(outcome, x, normalize = TRUE)
  expect_identical(curve_of(fit), curve_of(normalized))
  replicates <- function(fit) withr::with_seed(1, ci.auc(fit, method = "bootstrap", boot.n = 50))
  expect_identical(replicates(fit), replicates(normalized))
  expect_match(printed(roc_binormal(outcome, -x, direction = "auto", quiet = TRUE)), "contradict")
  raw <- expect_silent(roc_binormal(outcome, x, normalize = FALSE))
  expect_equal(fit$model$raw_auc, auc(raw))
  expect_false(roc_kernel(outcome, x, bw = 50)$estimator$normalize)
  screen <- roc_screen(outcome, cbind(x), "binormal")
  expect_identical(c(screen$auc, screen$note), c(auc(fit), "refitted with normal scores"))
})

test_that("a model that both scales contradict is refused, and a latent curve is not", {
  expect_refusal(roc_logconcave(controls = low, cases = high), "misfit", c("0.7456", "roc_scr()"))
  outcome <- rep(0:1, each = 40)
  expect_match(roc_screen(outcome, cbind(c(low, high)), "logconcave")$note, "contradict")
  ratings <- data.frame(y = rep(0:1, each = 3), x = 1:3, n = 100 * c(90, 8, 2, 30, 20, 50))
  expect_gt(auc(roc_binormal(y ~ x, ratings, weights = n, method = "probit")), 0.85)
})

test_that("a study chooses the scale as a user's fit does, unless it is given", {
  withr::local_seed(56)
  skewed <- roc_scenario(population("lnorm", 3, 2), population("lnorm", 0, 2))
  estimators <- list(default = "binormal", raw = list("binormal", normalize = FALSE))
  study <- roc_study(skewed, 200, estimators, reps = 50)
  expect_lt(abs(study$bias[1]), 0.02)
  expect_lt(study$bias[2], -0.15)
})

test_that("a kernel that smooths a strong marker too much is narrowed, and not refused", {
  withr::local_seed(74)
  fits <- replicate(
    60,
    fit_to(roc_kernel, list(controls = rnorm(500), cases = rnorm(500, 2.5))),
    FALSE
  )
  fit <- Find(function(fit) !is.null(fit$model$raw_auc), fits)
  expect_match(printed(fit), "half the bandwidth")
  expect_identical(curve_of(fit), curve_of(roc_kernel(fit, adjust = 0.5, normalize = FALSE)))
  expect_refusal(roc_kernel(fit, adjust = 1.5), "misfit", "smoothing")
})
