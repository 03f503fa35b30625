# Venkatraman's test that two whole curves are equal.

equality_test <- function(pair, query, request) {
  if (query$index != "auc" || request$alternative != "two.sided") {
    abort(
      "argument",
      "Venkatraman's test compares whole curves, in no one direction. Leave out `alternative`, ",
      "`sensitivity`, `specificity` and `partial.auc`, or use the default method."
    )
  }
  check_exchangeable(pair)
  test <- resampled(core_equality, pair, query, request)
  figures <- list(
    statistic = c(E = test$statistic),
    p.value = test$p_value,
    alternative = "the true curves differ somewhere"
  )
  new_test(figures, "Venkatraman's test", pair, count_of(request$replicates, "permutation"))
}

# Clusters and weights can change places only with their like.
check_exchangeable <- function(pair) {
  data <- lapply(pair$fits, `[[`, "data")
  if (all(lengths(c(data[[1]][design_columns], data[[2]][design_columns])) == 0)) {
    return()
  }
  designs <- lapply(data, function(data) {
    columns <- Filter(length, data[c(design_columns, "groups", "weights")])
    columns <- lapply(unname(columns), function(x) as.double(x[rows_in_use(data)]))
    lapply(columns, `[`, do.call(order, columns))
  })
  if (!pair$paired || pair$partly || !isTRUE(all.equal(designs[[1]], designs[[2]]))) {
    abort(
      "pairing",
      "With clusters or sampling weights, Venkatraman's test needs two markers on the same rows, ",
      "with the same weights. The default method can compare these curves."
    )
  }
}

design_columns <- c("cluster", "sampling_weights")
