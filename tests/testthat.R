library(testthat)
library(concaveroc)

test_check("concaveroc")
