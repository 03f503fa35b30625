test_that("a comparison has each curve's figures, and tests each pair of markers once", {
  fits <- roc_bcr(outcome ~ s100b + ndka + wfns, asah)
  smoothed <- pROC::smooth(proc(outcome ~ s100b, asah))
  table <- roc_compare(fits, theirs = smoothed, proc(outcome ~ ndka, asah), specificity = 0.9)
  expect_equal(
    table$auc,
    c(sapply(fits, auc), smoothed$auc, auc(roc_empirical(fits$ndka))),
    ignore_attr = TRUE
  )
  expect_equal(
    table$sensitivity[c(1, 4)],
    c(predict(fits$s100b, 0.1), coords(smoothed, 0.9, "specificity")$sensitivity),
    tolerance = 1e-4
  )
  expect_equal(table$conf.low[3], ci.auc(fits$wfns)[1])
  tests <- summary(table)
  p <- c(
    roc.test(fits[[1]], fits[[2]])$p.value,
    roc.test(fits[[1]], fits[[3]])$p.value,
    roc.test(fits[[2]], fits[[3]])$p.value
  )
  expect_equal(tests$pairwise$p.adjusted, p.adjust(p, "holm"))
  expect_equal(tests$overall$p.value, min(3 * sort(p) / 1:3))
  expect_match(printed(table), "Overall test")
  expect_length(knitr::kable(table), 7)
})

test_that("curves on other subjects are shown and not compared", {
  table <- roc_compare(roc_bcr(y, c(a, b)), roc_bcr(status ~ expression, ovarian))
  expect_null(summary(table)$pairwise)
  expect_refusal(roc_compare(roc_bcr(y, c(a, b)), level = 0.9), "argument", "level")
})

test_that("users' text is shown as typed", {
  name <- "%s {x} <b> `q` 95%"
  data <- setNames(
    data.frame(factor(y, labels = c("{no}", "%d")), c(a, b), -c(a, b)),
    c("y", name, "z")
  )
  fit <- roc_bcr(data, y, !!name)
  expect_match(printed(fit), name, fixed = TRUE)
  expect_match(printed(summary(fit)), "({no})", fixed = TRUE)
  expect_match(printed(roc_compare(fit)), name, fixed = TRUE)
  expect_match(knitr::knit_print(roc_compare(fit)), "%s \\{x\\} \\<b\\> \\`q\\` 95%", fixed = TRUE)
  expect_refusal(roc_bcr(data, y, !!name, levels = c("%d", "{no}")), "direction", c(name, "{no}"))
})
