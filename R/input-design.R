# The columns that describe a study's design.

read_frequencies <- function(x, size, name = "`weights`") {
  if (is.null(x)) {
    return(NULL)
  }
  weights <- read_numbers(x, size, "weights")
  if (anyNA(weights) || min(weights, 0) < 0 || (!is.integer(x) && any(weights != trunc(weights)))) {
    wrong <- weights[is.na(weights) | weights < 0 | weights != trunc(weights)]
    abort(
      "weights",
      name,
      " are frequencies, so they must be whole numbers of at least 0, not ",
      describe(wrong[1]),
      "."
    )
  }
  check_limit(sum(weights), limits$weight, "The total of the `weights`")
  weights
}

read_numbers <- function(x, size, name) {
  x <- as_column(x, name)
  check_length(x, size, name)
  if (!is.numeric(x)) {
    refuse(x, name, "numbers")
  }
  as.double(unclass(x))
}
