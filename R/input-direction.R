# Which way a marker points.

directions <- c("auto", "<", ">")

check_direction <- function(direction) {
  check_choice(direction, directions, "direction")
}

# For a fit whose empirical AUC is below a half.
settle_direction <- function(fit, direction, estimator) {
  if (identical(direction, "auto")) {
    fit$data$reversed <- TRUE
    return(refit(fit, estimator))
  }
  if (is.null(direction) && isTRUE(auc_limits(fit)[2] < 0.5)) {
    abort(
      "direction",
      "The cases (",
      quoted(fit$levels[2]),
      ") score clearly lower on ",
      quoted(fit$marker),
      " than the controls (",
      quoted(fit$levels[1]),
      "): the empirical AUC is ",
      format_rate(fit$empirical$auc),
      ". If lower scores indicate disease, add ",
      "`direction = \">\"`. To keep this direction, add `direction = \"<\"`. If the groups are ",
      "the wrong way round, set `levels`."
    )
  }
  fit
}

# Multiplying by this converts between the user's scores and the core's, on which higher means
# diseased.
direction_sign <- function(fit) {
  if (fit$data$reversed) -1 else 1
}
