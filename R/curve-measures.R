# What coords() can report of a point. The core has the table of measures.

check_measures <- function(ret) {
  if (identical(ret, "all")) {
    return(the$measures)
  }
  if (is.character(ret)) {
    ret[ret == "t"] <- "threshold"
  }
  check_choices(ret, the$measures, "ret")
}

# The given prevalence, or the sample's share of cases.
prevalence_of <- function(fit, prevalence = NULL) {
  if (!is.null(prevalence)) {
    return(check_probability(prevalence, "prevalence"))
  }
  sizes <- fit$empirical$sizes
  fit$empirical$design$prevalence %||% (sizes[2] / sum(sizes))
}

measure_request <- function(fit, ret, query, prevalence) {
  counts <- fit$empirical$sizes
  # Sampling weights have no scale, so their table is scaled to the number of rows.
  if (!is.null(fit$data$sampling_weights)) {
    counts <- sum(counts) * abs(1:0 - prevalence_of(fit))
  }
  list(
    measures = ret,
    prevalence = prevalence_of(fit, prevalence),
    is_known = !is.null(prevalence),
    counts = counts,
    weight = query$weight
  )
}

measures_of <- function(points, request) {
  `names<-`(core(core_measures(points, request)), request$measures)
}
