test_that("pairing follows the outcomes' values, and uses the complete pairs", {
  first <- roc_empirical(y, c(a, b))
  expect_true(roc.test(first, roc_empirical(y + 0, c(a, b + 1)))$paired)
  expect_false(roc.test(first, roc_empirical(rev(y), c(b, a)))$paired)
  expect_refusal(roc.test(first, roc_empirical(rev(y), c(b, a)), paired = TRUE), "pairing")
  grouped <- roc_empirical(controls = a, cases = b)
  expect_refusal(roc.test(grouped, grouped), "pairing", "paired = TRUE")
  expect_true(roc.test(grouped, grouped, paired = TRUE)$paired)

  gaps <- within(asah, s100b[1:3] <- ndka[9] <- NA)
  fits <- roc_empirical(outcome ~ s100b + ndka, gaps, quiet = TRUE)
  expect_message(test <- roc.test(fits[[1]], fits[[2]]), "109 complete pairs")
  complete <- roc_empirical(outcome ~ s100b + ndka, na.omit(gaps))
  expect_identical(test$p.value, roc.test(complete[[1]], complete[[2]])$p.value)
})

two_sites <- function() {
  sites <- data.frame(site = rep(c("a", "b"), each = 100), y = rep(0:1, each = 50))
  sites$x <- rnorm(200, sites$y)
  sites$z <- sites$x + rnorm(200)
  sites[order(sites$site, sites$y, sites$x), ]
}

pairing_of <- function(...) sub(".* two (.*) ROC.*", "\\1", suppressMessages(roc.test(...))$method)

test_that("two sorted cohorts are unpaired however they were fitted, or the test asks", {
  skip_if_not_installed("dplyr")
  withr::local_seed(65)
  sites <- two_sites()
  tibble <- tibble::as_tibble(sites)
  ways <- list(
    lapply(c("a", "b"), function(name) roc_bcr(y ~ x, sites, site == name)),
    lapply(c("a", "b"), function(name) roc_bcr(y ~ x, tibble, site == name)),
    lapply(c("a", "b"), function(name) with(sites, roc_bcr(y ~ x, subset = site == name))),
    lapply(split(sites, sites$site), roc_bcr, y, x),
    lapply(split(sites, sites$site), function(part) roc_bcr(part$y, part$x)),
    lapply(split(tibble, tibble$site), roc_bcr, y, x),
    roc_bcr(y ~ x, dplyr::group_by(sites, site))
  )
  unpaired <- roc.test(ways[[1]][[1]], ways[[1]][[2]], paired = FALSE)$p.value
  for (fits in ways) {
    expect_identical(pairing_of(fits[[1]], fits[[2]]), "unpaired")
    tests <- summary(roc_compare(fits))
    expect_identical(c(tests$pairwise$p.value, tests$overall$p.value), rep(unpaired, 2))
  }
  bare <- with(sites, Map(roc_bcr, split(y, site), split(x, site)))
  expect_refusal(roc.test(bare$a, bare$b), "pairing", c("sorted", "paired = FALSE"))
  expect_match(printed(roc_compare(bare)), "not\\s+compared")
  expect_identical(summary(roc_compare(bare, paired = FALSE))$pairwise$p.value, unpaired)
})

test_that("the same subjects are paired however they were fitted", {
  withr::local_seed(66)
  sites <- two_sites()[1:100, ]
  first <- roc_bcr(y ~ x, sites)
  expected <- roc.test(first, roc_bcr(y ~ z, sites), paired = TRUE)$p.value
  others <- list(
    roc_bcr(sites$y, sites$z),
    with(sites, roc_bcr(y, z)),
    roc_bcr(y ~ z, sites[sample(100), ]),
    roc_bcr(y ~ z, transform(sites, added = 1)),
    roc_bcr(y ~ x, transform(sites, x = z)),
    roc_bcr(y ~ z, sites[c("y", "z")]),
    proc(y ~ z, sites)
  )
  for (other in others) {
    expect_equal(expect_silent(roc.test(first, other))$p.value, expected)
  }
  renumbered <- `rownames<-`(asah, NULL)
  expect_true(roc.test(roc_bcr(outcome ~ ndka, asah), roc_bcr(outcome ~ age, renumbered))$paired)
})

test_that("markers from which different rows were omitted are matched by name, or the test asks", {
  skip_if_not_installed("tibble")
  gaps <- within(d, m1[2] <- m2[7] <- NA)
  fits_of <- function(data, ...) {
    lapply(c("m1", "m2"), function(m) roc_bcr(na.omit(data[c("y", m)]), y, !!m))
  }
  by_name <- do.call(roc.test, fits_of(gaps))
  by_cluster <- do.call(roc.test, unname(roc_bcr(y ~ m1 + m2 + cluster(id), gaps, quiet = TRUE)))
  expect_equal(by_name[c("p.value", "conf.int")], by_cluster[c("p.value", "conf.int")])
  expect_match(by_name$method, "partly paired")
  expect_refusal(
    do.call(roc.test, fits_of(tibble::as_tibble(gaps))),
    "pairing",
    "data frames differ"
  )
})

test_that("shared controls have DeLong's covariance, and the test allows for them", {
  withr::local_seed(67)
  stage <- sample(rep(c("healthy", "mild", "severe"), c(40, 25, 20)))
  x <- rnorm(85, match(stage, c("healthy", "mild", "severe")))
  fit <- function(...) roc_empirical(stage, x, levels = c(...), quiet = TRUE)
  placements <- function(of, against) {
    vapply(x[stage == of], function(t) mean(x[stage == against] > t), 0)
  }
  mild <- fit("healthy", "mild")
  expect_equal(
    pROC::cov(mild, fit("healthy", "severe")),
    cov(placements("healthy", "mild"), placements("healthy", "severe")) / 40
  )
  expect_equal(
    pROC::cov(mild, fit("mild", "severe")),
    cov(1 - placements("mild", "healthy"), placements("mild", "severe")) / 25
  )
  expect_identical(pairing_of(mild, fit("healthy", "severe"), specificity = 0.8), "partly paired")
  expect_within(
    pROC::cov(mild, fit("healthy", "severe"), "bootstrap", 2e4) /
      pROC::cov(mild, fit("healthy", "severe")),
    1,
    0.15
  )
})
