test_that("with a decimal comma, prints use no full stop in a number and do not warn", {
  withr::local_options(OutDec = ",")
  withr::local_seed(57)
  fits <- roc_bcr(outcome ~ s100b + ndka, asah, weights = rep(20, 113))
  results <- list(
    summary(roc_binormal(fits[[1]], quiet = TRUE)),
    ci.auc(fits[[1]], 0.975, partial.auc = c(0.8, 1)),
    ci.se(fits[[1]], 0.9),
    ci.coords(fits[[1]], "best"),
    roc.test(fits[[1]], fits[[2]], specificity = 0.9),
    roc_compare(fits, specificity = 0.75),
    roc_compare(fits)
  )
  for (result in results) {
    expect_silent(text <- printed(result))
    expect_no_match(text, "[0-9][.][0-9]|1,440")
    expect_match(text, "0,[0-9]")
  }
  expect_identical(as.data.frame(results[[3]])$specificity, 0.9)
})

test_that("a line break in a label does not break a table", {
  fit <- roc_bcr(factor(y, 0:1, c("well", "very\nill")), c(a, b))
  knitted <- knitr::knit_print(roc_compare(`two\nlines` = fit))
  expect_match(knitted, "\n|two lines ", fixed = TRUE)
  expect_no_match(knitted, "very\n")
})

test_that("a limit's error shows the figure in full", {
  expect_refusal(ci.se(roc_bcr(y, c(a, b)), boot.n = 1e7 + 1), "limit", "10,000,001")
})
