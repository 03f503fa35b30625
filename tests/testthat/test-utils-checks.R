test_that("random and extreme arguments give a result or a classed error", {
  withr::local_seed(41)
  expect_identical(vapply(fuzz(3000), function(x) paste(x$call[[1]], x$fault), ""), character())
})
