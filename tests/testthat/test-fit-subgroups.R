test_that("a grouped data frame gives a fit for each group, which carries its name", {
  skip_if_not_installed("dplyr")
  grouped <- dplyr::group_by(d, site)
  fits <- roc_empirical(grouped, y, m1)
  expect_identical(sapply(fits, auc), c(north = 0.9375, south = 0.875))
  expect_identical(glance(fits)$group, c("north", "south"))
  expect_identical(unique(tidy(fits)$group), c("north", "south"))
  expect_identical(tidy(fits$south)$group[1], "south")
  expect_match(printed(fits), "m1 in the group south")
  expect_match(roc_layers(curves_of(fits))$labels[2], "^south")
  expect_match(roc_layers(curves_of(fits$south))$labels, "south")
  expect_named(
    roc_bcr(y ~ ., grouped[-3], m1 > 1),
    c("m1, north", "m2, north", "m1, south", "m2, south")
  )
  expect_refusal(roc_bcr(y ~ m1, grouped, y == 0 | site == "north"), "outcome", "group \"south\"")
})

test_that("groups share one automatic direction", {
  skip_if_not_installed("dplyr")
  data <- dplyr::group_by(transform(d, m = ifelse(site == "north", -m1, m2 %% 4)), site)
  fits <- roc_empirical(y ~ m, data, direction = "auto", quiet = TRUE)
  expect_identical(glance(fits)$direction, c(">", ">"))
})

test_that("groups of different sizes have them in the table, and equal ones in its caption", {
  apart <- roc_compare(roc_bcr(outcome ~ s100b, dplyr::group_by(asah, gender)))
  counts <- table(asah$gender, asah$outcome)
  expect_match(
    printed(apart),
    paste0("Female[^\n]* ", counts["Female", 1], " +", counts["Female", 2])
  )
  expect_match(
    printed(roc_compare(roc_bcr(outcome ~ s100b + ndka, asah))),
    "72 controls and 41 cases"
  )
})
