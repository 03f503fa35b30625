# The columns that describe a study's design: frequencies, sampling weights and clusters.

# The fields that a fit's data keep of `columns`, which has any of the three arguments.
read_design <- function(columns, groups) {
  columns <- sort_weights(columns)
  c(
    if (!is.null(columns$weights)) {
      list(weights = read_frequencies(columns$weights, length(groups)))
    },
    if (!is.null(columns$sampling.weights)) {
      list(sampling_weights = read_sampling_weights(columns$sampling.weights, groups))
    },
    if (!is.null(columns$cluster)) read_clusters(columns$cluster, groups)
  )
}

# hardhat's weights say which kind they are.
sort_weights <- function(columns) {
  if (inherits(columns$sampling.weights, "hardhat_frequency_weights")) {
    abort("weights", "`sampling.weights` holds frequency weights. Give them as `weights`.")
  }
  if (inherits(columns$weights, "hardhat_importance_weights")) {
    if (!is.null(columns$sampling.weights)) {
      abort("weights", "Both `weights` and `sampling.weights` hold sampling weights. Give one.")
    }
    columns <- list(sampling.weights = columns$weights, cluster = columns$cluster)
  }
  columns
}

read_frequencies <- function(x, size, name = "`weights`") {
  weights <- read_numbers(x, size, "weights")
  if (anyNA(weights) || min(weights, 0) < 0 || (!is.integer(x) && any(weights != trunc(weights)))) {
    wrong <- weights[is.na(weights) | weights < 0 | weights != trunc(weights)]
    abort(
      "weights",
      name,
      " are frequencies, so they must be whole numbers of at least 0, not ",
      describe(wrong[1]),
      ".",
      if (isTRUE(wrong[1] > 0)) {
        " For survey or inverse-probability weights, use `sampling.weights`."
      }
    )
  }
  check_limit(sum(weights), limits$weight, "The total of the `weights`")
  weights
}

# Scaled so that the largest is 1. A row without a usable outcome needs no weight.
read_sampling_weights <- function(x, groups) {
  weights <- read_numbers(x, length(groups), "sampling.weights")
  if (anyNA(weights)) {
    weights[is.na(weights) & !has_group(groups)] <- 0
  }
  ends <- c(min(weights), max(weights))
  if (anyNA(ends) || ends[1] < 0 || ends[2] == Inf) {
    faults <- list(missing = is.na(weights), negative = weights < 0, infinite = weights == Inf)
    fault <- Position(any, lapply(faults, `%in%`, TRUE))
    refuse_rows("weights", "sampling.weights", names(faults)[fault], which(faults[[fault]]))
  }
  if (ends[2] == 0) {
    abort("weights", "`sampling.weights` is 0 in every row.")
  }
  lightest <- if (ends[1] > 0) ends[1] else min(weights[weights > 0])
  check_limit(ends[2] / lightest, limits$weight_ratio, "The largest sampling weight over the least")
  weights / ends[2]
}

refuse_rows <- function(cause, name, fault, rows) {
  abort(
    cause,
    "`",
    name,
    "` is ",
    fault,
    " in ",
    count_of(length(rows), "row"),
    ", the first being row ",
    format_count(rows[1]),
    "."
  )
}

read_numbers <- function(x, size, name) {
  x <- as_column(x, name)
  check_length(x, size, name)
  if (!is.numeric(x)) {
    refuse(x, name, "numbers")
  }
  as.double(unclass(x))
}

# Each row's `cluster`, numbered from 1 to `clusters`, and the `cluster_labels` of those numbers.
read_clusters <- function(x, groups) {
  # A 64-bit identifier can have more digits than a double.
  x <- as_column(if (inherits(x, "integer64")) as.character(x) else x, "cluster")
  check_length(x, length(groups), "cluster")
  found <- core(core_number(
    if (typeof(x) %in% c("double", "integer", "character")) x else as.character(x)
  ))
  numbers <- found$numbers
  labels <- if (is.factor(x)) levels(x)[.subset(x, found$first)] else as.vector(x[found$first])
  untidy <- if (is.character(labels)) core(core_untidy(labels))
  if (length(untidy) > 0) {
    tidied <- trim(valid_text(labels[untidy]))
    labels[untidy] <- ifelse(nzchar(tidied), tidied, NA)
    numbers <- match(labels, unique(labels))[numbers]
    labels <- unique(labels)
  }
  unlabelled <- if (anyNA(labels)) which(is.na(labels)[numbers] & has_group(groups))
  if (length(unlabelled) > 0) {
    refuse_rows("cluster", "cluster", "missing", unlabelled)
  }
  list(cluster = numbers, clusters = as.double(length(labels)), cluster_labels = labels)
}

check_clusters <- function(count) {
  if (count < 2) {
    abort(
      "cluster",
      "All the rows are in a single cluster. A variance needs two, and a sound one 20 or more."
    )
  }
}
