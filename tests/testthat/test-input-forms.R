test_that("every form of the data gives the same fit", {
  d <- data.frame(status = y, marker = c(a, b), other = c(a, b + 1), n = 1)
  wrapped <- function(data, column) roc_bcr(data, status, {{ column }})
  fits <- list(
    roc_bcr(response = y, predictor = c(a, b)),
    roc_bcr(y, predictor = c(a, b)),
    roc_bcr(status ~ marker, d),
    roc_bcr(formula = status ~ marker, data = d),
    roc_bcr(d$status ~ d$marker),
    roc_bcr(d, status ~ marker),
    roc_bcr(data = d, status ~ marker),
    roc_bcr(d, status, marker),
    roc_bcr(d, "status", "marker"),
    roc_bcr(status, marker, data = d),
    roc_bcr(d, response = status, predictor = marker),
    roc_bcr(d, status, marker, weights = n),
    roc_bcr(status ~ marker, d, weights = n),
    roc_bcr(status ~ log(marker), as.matrix(d)),
    roc_bcr(d["status"], d["marker"]),
    roc_bcr(controls = a, cases = b),
    wrapped(d, marker),
    roc_bcr(roc_kernel(y, c(a, b))),
    roc_bcr(proc(y, c(a, b))),
    roc_bcr(proc(controls = a, cases = b)),
    roc_bcr(pROC::smooth(proc(y, c(a, b)))),
    roc_bcr(pROC::roc(y, -c(a, b), direction = ">", quiet = TRUE)),
    lapply(list(status ~ marker), roc_bcr, data = d)[[1]]
  )
  for (fit in fits) {
    expect_identical(curve_of(fit), curve_of(roc_bcr(y, c(a, b))))
  }
})

test_that("a formula takes a subset and several markers", {
  fits <- roc_tcr(outcome ~ s100b + log(ndka), asah, subset = gender == "Female")
  women <- asah[asah$gender == "Female", ]
  expect_named(fits, c("s100b", "log(ndka)"))
  expect_identical(curve_of(fits[[2]]), curve_of(roc_tcr(women$outcome, women$ndka)))
  expect_named(
    roc_tcr(outcome ~ . - age, asah[c("outcome", "age", "wfns", "ndka")]),
    c("wfns", "ndka")
  )
  expect_identical(auc(roc_tcr(y ~ c(a, b), subset = -1)), auc(roc_tcr(y[-1], c(a, b)[-1])))
})

test_that("a fit's levels can be swapped when it is reused", {
  swapped <- roc_empirical(roc_bcr(y, c(a, b)), levels = 1:0, direction = "<")
  expect_equal(auc(swapped), 6 / 36)
})

test_that("wrong arguments are named", {
  expect_refusal(roc_bcr(y, c(a, b), direciton = ">"), "argument", "direciton")
  expect_refusal(roc_bcr(y, c(a, b), level = 0.9), "argument", "level")
  expect_refusal(ci.auc(roc_bcr(y, c(a, b)), level = 0.9), "argument", "level")
  expect_refusal(roc_bcr(y, c(a, b), percent = TRUE), "argument", "fractions")
  expect_refusal(roc_bcr(y), "argument", "Give the data")
  expect_refusal(roc_bcr(outcome ~ s100b * ndka, asah), "argument", "formula")
  expect_refusal(roc_bcr(outcome ~ s100, asah), "data", "s100")
  expect_refusal(roc_bcr(y, a), "length", c("6 values", "12"))
})
