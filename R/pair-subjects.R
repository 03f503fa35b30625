# Whether two fits describe the same subjects, and their complete pairs if so.

same_subjects <- function(a, b) {
  length(a$groups) == length(b$groups) &&
    all((a$weights %||% 1) == (b$weights %||% 1)) &&
    (identical(a$groups, b$groups) || all(a$groups == b$groups | a$groups > 1 | b$groups > 1))
}

check_paired <- function(fits, paired) {
  a <- fits[[1]]$data
  b <- fits[[2]]$data
  if (!is.null(paired)) {
    if (check_flag(paired, "paired") && !same_subjects(a, b)) {
      abort("pairing", "These curves can't be paired: their outcomes or weights differ row by row.")
    }
    return(paired[[1]])
  }
  if (!all(a$linked, b$linked) && all(a$counts[1:2] == b$counts[1:2])) {
    abort(
      "pairing",
      "A curve made from `controls =` and `cases =` doesn't say who its subjects are. ",
      "Add `paired = TRUE` if both curves have the same subjects in the same order, and otherwise ",
      "`paired = FALSE`."
    )
  }
  same_subjects(a, b)
}

# Both fits on the rows that both can use.
complete_pairs <- function(fits) {
  a <- fits[[1]]$data
  b <- fits[[2]]$data
  unscored <- function(data) if (anyNA(data$scores)) is.na(data$scores)
  if (identical(a$groups, b$groups) && identical(unscored(a), unscored(b))) {
    return(fits)
  }
  groups <- a$groups
  groups[is.na(a$scores) | is.na(b$scores) | b$groups > 1] <- as.raw(2)
  complete <- lapply(fits, function(fit) {
    fit$data$groups <- groups
    refit(fit)
  })
  sizes <- vapply(c(complete[1], fits), function(fit) sum(fit$empirical$sizes), 0)
  if (any(sizes > sizes[1])) {
    inform(
      "Using the ",
      count_of(sizes[1], "complete pair"),
      " of ",
      quoted(fits[[1]]$marker),
      " (",
      format_count(sizes[2]),
      ") and ",
      quoted(fits[[2]]$marker),
      " (",
      format_count(sizes[3]),
      ")."
    )
  }
  complete
}

read_pair <- function(roc1, roc2, paired) {
  if (inherits(roc2, "smooth.roc")) {
    abort(
      "argument",
      "`roc2` was smoothed by pROC. Give the unsmoothed curve, or refit it with an ",
      "estimator such as `roc_binormal(roc2)`."
    )
  }
  fits <- list(check_fit(roc1, "roc1"), unclass(as_fit(roc2, "roc2")))
  paired <- check_paired(fits, paired)
  if (paired) {
    fits <- complete_pairs(fits)
  }
  check_two_each(fits[[1]])
  check_two_each(fits[[2]])
  list(fits = fits, paired = paired)
}
