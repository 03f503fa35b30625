# What the interval and test functions share: their options, and the calls into the core.

resampling_plan <- function(boot.n, stratified = TRUE, progress = TRUE) {
  list(
    replicates = check_count(boot.n, "boot.n", 2, limits$replicates),
    stratified = check_flag(stratified, "boot.stratified"),
    progress = !identical(progress, FALSE) && !identical(progress, "none")
  )
}

interval_request <- function(fit, method, conf.level, boot.n, stratified = TRUE, progress = TRUE) {
  check_two_each(fit)
  c(
    list(method = method, level = check_probability(conf.level, "conf.level")),
    resampling_plan(boot.n, stratified, progress)
  )
}

check_two_each <- function(fit) {
  sizes <- fit$empirical$sizes
  if (min(sizes) < 2) {
    abort(
      "sample_size",
      "An interval or a test needs at least 2 controls and 2 cases. ",
      quoted(fit$marker),
      " has ",
      count_of(sizes[1], "control"),
      " and ",
      count_of(sizes[2], "case"),
      "."
    )
  }
}

has_delong <- function(fits, query) {
  query$output == "auc" && is_empirical(fits[[1]]) && is_empirical(fits[[length(fits)]])
}

check_delong <- function(fits, query) {
  if (!has_delong(fits, query)) {
    abort(
      "argument",
      "DeLong's method is for the whole area under an empirical curve. Leave `method` ",
      "out, or use `roc_empirical(fit)`."
    )
  }
}

# The plan with a fresh seed, once its size has been checked.
seeded <- function(plan, points) {
  check_limit(points, limits$points, "The number of points")
  check_limit(points * plan$replicates, limits$statistics, "`boot.n` times the number of points")
  plan$seed <- draw_seed()
  plan
}

# NA for a group of one.
auc_limits <- function(empirical, estimate, method, level) {
  request <- list(method = method, level = level, replicates = 0, stratified = TRUE, seed = c(0, 0))
  nan_as_na(core(core_auc_limits(empirical, estimate, request)))
}

auc_with_limits <- function(fit, level, estimate = fit$auc) {
  limits <- auc_limits(fit$empirical, estimate, "default", level)
  c(limits[1], estimate, limits[2])
}

# `limits` has a column for each index.
resampled_limits <- function(fit, queries, estimates, request) {
  request <- seeded(request, length(estimates))
  runner <- runner(progress_bar("Resampling", request$progress))
  found <- core(core_limits(fit, queries, estimates, request, runner))
  found$limits <- matrix(found$limits, 2)
  found
}

rate_limits <- function(fit, query, estimates, request) {
  if (request$method == "bootstrap") {
    return(resampled_limits(fit, list(query), estimates, request))
  }
  # No sample tells a rate of exactly 0 or 1 from one half a subject away, so the limits there reach
  # from that neighbour's to the corner.
  at <- query$at
  half <- 0.5 / fit$empirical$sizes[if (query$input == "specificity") 1 else 2]
  query$at <- at + half * ((at == 0) - (at == 1))
  found <- resampled_limits(fit, list(query), estimates, request)
  found$limits[1, at == 1] <- 0
  found$limits[2, at == 0] <- 1
  found
}

# Bootstrap replicates of one fit, or of two on the same subjects. `values` has a column for each
# replicate, and a row for each fit's `points` indices.
replicates_of <- function(
  fits,
  queries,
  points,
  plan,
  estimators = lapply(fits, `[[`, "estimator")
) {
  plan <- seeded(plan, points * length(fits))
  runner <- runner(progress_bar("Resampling", plan$progress))
  draws <- core(core_replicates(lapply(fits, `[[`, "data"), estimators, queries, plan, runner))
  dim(draws$values) <- c(draws$width, plan$replicates)
  draws
}

describe_resampling <- function(found, plan) {
  paste0(
    count_of(plan$replicates, "replicate"),
    if (isTRUE(found$failed > 0)) paste0(", of which ", found$failed, " failed and are left out"),
    if (isTRUE(found$fell_back > 0)) {
      paste0(", with the fallback bandwidth nrd0 in ", found$fell_back)
    }
  )
}
