test_that("fits work in summarise() and list columns", {
  skip_if_not_installed("dplyr")
  by_gender <- asah |>
    dplyr::group_by(gender) |>
    dplyr::summarise(
      fit = list(roc_bcr(outcome, s100b)),
      area = auc(roc_bcr(outcome, s100b)),
      partial = auc(fit[[1]], c(0.8, 1)),
      glance(fit[[1]])
    )
  men <- roc_bcr(outcome ~ s100b, asah, gender == "Male")
  expect_equal(c(by_gender$area[1], by_gender$auc[1]), rep(auc(men), 2))
  expect_identical(tidy(by_gender$fit[[1]]), as.data.frame(men))
})

test_that("a list of fits stacks", {
  fits <- roc_tcr(outcome ~ s100b + wfns, asah)
  expect_identical(glance(fits)$marker, c("s100b", "wfns"))
  expect_identical(nrow(tidy(fits)), nrow(tidy(fits[[1]])) + nrow(tidy(fits[[2]])))
})
