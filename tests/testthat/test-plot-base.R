fit <- roc_scr(status ~ expression, ovarian)
comparison <- roc_compare(roc_bcr(outcome ~ s100b + ndka + wfns, asah))

test_that("base plots look as they did", {
  skip_if_not_installed("vdiffr")
  withr::local_seed(38)
  vdiffr::expect_doppelganger("fit", function() plot(fit, band = "pointwise", threshold = "best"))
  vdiffr::expect_doppelganger("comparison", function() plot(comparison))
  vdiffr::expect_doppelganger("densities", function() plot(roc_kernel(fit), type = "density"))
  vdiffr::expect_doppelganger("study", function() plot(study_concavity(20, 20), "bias"))
})

test_that("ggplots look as they did", {
  skip_if_not_installed("vdiffr")
  # Each minor version of ggplot2 writes its own SVG, so the snapshots are of one.
  skip_if_not(utils::packageVersion("ggplot2")[, 1:2] == "3.4")
  withr::local_seed(39)
  vdiffr::expect_doppelganger("gg fit", ggroc(fit, band = "simultaneous", threshold = 0.8))
  vdiffr::expect_doppelganger("gg comparison", ggplot2::autoplot(comparison))
  vdiffr::expect_doppelganger("gg study", ggplot2::autoplot(study_concavity(20, 20), "coverage"))
})

test_that("a ggplot draws the fit's own points, and labels them as typed", {
  skip_if_not_installed("ggplot2")
  hull <- roc_tcr(fit)
  built <- ggplot2::ggplot_build(ggroc(roc_compare(`<b> {x} %s` = hull)))
  expect_equal(rev(built$data[[3]]$x), 1 - hull$specificities)
  expect_identical(
    built$plot$scales$get_scales("colour")$get_labels(),
    "<b> {x} %s (AUC 0.841)",
    ignore_attr = TRUE
  )
})

test_that("lines() lands in the same place on our plot and on pROC's", {
  withr::local_pdf(NULL)
  plot(fit)
  expect_equal(on_panel(0.2, 0.7), list(x = 0.2, y = 0.7))
  plot(proc(y, c(a, b)))
  expect_equal(on_panel(0.2, 0.7), list(x = 0.8, y = 0.7))
  plot(proc(y, c(a, b), percent = TRUE))
  expect_equal(on_panel(0.2, 0.7), list(x = 80, y = 70))
  expect_identical(lines(fit), fit)
})

test_that("thinning moves no point visibly", {
  withr::local_seed(40)
  large <- roc_empirical(controls = c(rnorm(5e4), rep(0, 2e4)), cases = rnorm(5e4, 1))
  thin <- thinned(large)
  expect_lt(nrow(thin), 8010)
  along <- 1 - large$specificities + large$sensitivities
  expect_within(
    approx(thin$fpr + thin$sensitivity, thin$sensitivity, along)$y,
    large$sensitivities,
    1 / 2000
  )
})
