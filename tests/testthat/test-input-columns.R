test_that("scores of any ordered type equal their doubles", {
  skip_if_not_installed("bit64")
  skip_if_not_installed("haven")
  x <- 2 * c(a, b)
  columns <- list(
    as.integer(x),
    as.Date("2020-01-01") + x,
    as.difftime(x, units = "days"),
    I(x),
    array(x),
    as.POSIXlt(as.POSIXct("2020-01-01", tz = "UTC") + x),
    bit64::as.integer64(x - 10),
    haven::labelled(x, c(low = 2)),
    matrix(x),
    tibble::tibble(x),
    ordered(-x, sort(-x, TRUE))
  )
  for (column in columns) {
    expect_identical(curve_of(roc_bcr(y, column)), curve_of(roc_bcr(y, x)))
    expect_identical(roc_screen(y, tibble::tibble(m = column))$auc, auc(roc_bcr(y, x)))
  }
  expect_identical(auc(roc_bcr(y, x > 9)), auc(roc_bcr(y, as.double(x > 9))))
})

test_that("an ordered factor's thresholds are levels", {
  grades <- c("mild", "moderate", "severe")
  grade <- ordered(grades[c(1, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3, 3)], grades)
  points <- coords(roc_empirical(y, grade))
  expect_identical(as.character(points$threshold), c(grades, NA))
  expect_equal(points$sensitivity[3], mean(grade[y == 1] >= "severe"))
  expect_equal(coords(roc_empirical(y, grade), "moderate")$sensitivity, 5 / 6)
  lower <- coords(roc_empirical(1 - y, grade, direction = ">"))
  expect_identical(as.character(lower$threshold), c(rev(grades), NA))
})

test_that("text and wide matrices are refused", {
  text <- c("1,5", "<0.01", 3:12)
  expect_refusal(roc_bcr(y, text), "scores", c("1,5", "<0.01"))
  expect_refusal(roc_bcr(y, factor(text)), "scores", "<0.01")
  expect_refusal(roc_bcr(y, factor(1:12)), "scores", "as.numeric")
  expect_refusal(roc_bcr(y, c("\xb5g", 2:12)), "scores", "not numbers")
  expect_refusal(roc_bcr(y, cbind(c(a, b), 1)), "scores", "one column")
})

test_that("weights are whole frequencies", {
  w <- c(1, 1, 1, 1, 1, 20, rep(1, 6))
  expect_equal(auc(roc_empirical(y, c(a, b), weights = w)), 0.58)
  expect_message(roc_empirical(y, c(a, b), weights = replace(w, 1, 0)), "1 row of weight 0")
  for (wrong in c(-1, 0.5, NA)) {
    expect_refusal(roc_bcr(y, c(a, b), weights = w * wrong), "weights")
  }
  expect_refusal(roc_bcr(y, c(a, b), weights = w * 1e15), "limit")
})

test_that("two columns where one is wanted get advice that suits the argument", {
  expect_refusal(roc_bcr(y, c(a, b), cluster = cbind(y, y)), "scores", "interaction")
  skip_if_not_installed("survival")
  expect_refusal(roc_bcr(survival::Surv(seq_along(y), y), c(a, b)), "scores", "censoring")
})
