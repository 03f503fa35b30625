# Two fits as the core compares them: a pair has the `fits`, whether they are `paired`, and if so
# their subjects numbered alike. `partly` says that some subjects are in one fit alone, and
# `dropped` that incomplete pairs were left out.

read_pair <- function(roc1, roc2, paired) {
  if (inherits(roc2, "smooth.roc")) {
    abort(
      "argument",
      "`roc2` was smoothed by pROC. Give the unsmoothed curve, or refit it with an ",
      "estimator such as `roc_binormal(roc2)`."
    )
  }
  fits <- list(check_fit(roc1, "roc1"), unclass(as_fit(roc2, "roc2")))
  match <- match_subjects(fits[[1]], fits[[2]], if (!is.null(paired)) check_flag(paired, "paired"))
  if (match$kind == "unknown") {
    abort("pairing", match$note, " ", pairing_advice)
  }
  if (!is.null(match$note)) {
    inform("The curves are taken as unpaired. ", match$note, " ", pairing_advice)
  }
  pair <- aligned(fits, match)
  if (pair$dropped) {
    sizes <- vapply(c(pair$fits, fits), function(fit) sum(fit$empirical$sizes), 0)
    inform(
      "Using the ",
      count_of(min(sizes[1:2]), "complete pair"),
      " of ",
      quoted(fits[[1]]$marker),
      " (",
      format_count(sizes[3]),
      ") and ",
      quoted(fits[[2]]$marker),
      " (",
      format_count(sizes[4]),
      ")."
    )
  }
  pair
}

pairing_advice <- paste(
  "Add `paired = TRUE` if both have the same subjects in the same order, or `paired = FALSE` if",
  "they share none, or fit both with `cluster = <subject>`."
)

aligned <- function(fits, match) {
  pair <- list(fits = fits, paired = match$kind != "apart", partly = FALSE, dropped = FALSE)
  if (match$kind == "clusters") {
    pair <- align_clusters(pair)
  } else if (match$kind == "rows") {
    pair <- if (is.null(match$rows)) pair else align_rows(pair, match$rows)
    has_clusters <- !c(is.null(fits[[1]]$data$cluster), is.null(fits[[2]]$data$cluster))
    pair <- if (any(has_clusters)) {
      lend_clusters(pair, which(has_clusters))
    } else {
      complete_pairs(pair)
    }
  }
  check_two_each(pair$fits[[1]])
  check_two_each(pair$fits[[2]])
  pair
}

align_clusters <- function(pair) {
  a <- pair$fits[[1]]$data
  b <- pair$fits[[2]]$data
  if (!identical(a$cluster_labels, b$cluster_labels)) {
    labels <- comparable_labels(a, b)
    all <- unique(unlist(labels))
    pair$fits[[2]]$data$cluster <- match(labels[[2]], all)[b$cluster]
    pair$fits[[1]]$data$cluster <- match(labels[[1]], all)[a$cluster]
    pair$fits[[1]]$data$clusters <- pair$fits[[2]]$data$clusters <- as.double(length(all))
    pair$partly <- length(all) > min(lengths(labels))
  }
  pair
}

# Both fits on all the rows of either. A row that a fit did not have is of another outcome to it.
align_rows <- function(pair, rows) {
  own <- seq_along(pair$fits[[2]]$data$groups)
  extra <- own[!own %in% rows]
  places <- list(c(seq_along(rows), rep(NA, length(extra))), c(rows, extra))
  fills <- list(
    scores = NA,
    groups = as.raw(group_codes[["other"]]),
    weights = 0,
    sampling_weights = 0,
    cluster = 1L
  )
  for (i in 1:2) {
    for (name in intersect(names(fills), names(Filter(length, pair$fits[[i]]$data)))) {
      column <- pair$fits[[i]]$data[[name]][places[[i]]]
      pair$fits[[i]]$data[[name]] <- replace(column, is.na(places[[i]]), fills[[name]])
    }
  }
  pair
}

# The rows are the same, so the clusters that one fit knows are the other's too.
lend_clusters <- function(pair, from) {
  lender <- pair$fits[[from]]$data
  data <- pair$fits[[3 - from]]$data
  if (any(rows_in_use(data) & !has_group(lender$groups))) {
    abort(
      "pairing",
      "These curves share some subjects, and only one has clusters. Give `cluster` to both."
    )
  }
  data[c("cluster", "clusters")] <- lender[c("cluster", "clusters")]
  pair$fits[[3 - from]]$data <- data
  pair$fits[[3 - from]] <- unclass(refit(pair$fits[[3 - from]]))
  pair
}

# A subject whose score or outcome is missing from one fit is left out of both, as in pROC.
complete_pairs <- function(pair) {
  a <- pair$fits[[1]]$data
  b <- pair$fits[[2]]$data
  unscored <- function(data) if (anyNA(data$scores)) is.na(data$scores)
  if (identical(a$groups, b$groups) && identical(unscored(a), unscored(b))) {
    return(pair)
  }
  is_missing <- function(data) {
    data$groups == group_codes[["missing"]] | (has_group(data$groups) & is.na(data$scores))
  }
  incomplete <- is_missing(a) | is_missing(b)
  for (i in 1:2) {
    if (any(incomplete & rows_in_use(pair$fits[[i]]$data))) {
      pair$fits[[i]]$data$groups[incomplete] <- as.raw(group_codes[["missing"]])
      pair$fits[[i]] <- unclass(refit(pair$fits[[i]]))
      pair$dropped <- TRUE
    }
  }
  used <- lapply(pair$fits, function(fit) rows_in_use(fit$data))
  pair$paired <- any(used[[1]] & used[[2]])
  pair$partly <- pair$paired && any(used[[1]] != used[[2]])
  pair
}

describe_pairing <- function(pair) {
  if (!pair$paired) {
    "unpaired"
  } else if (pair$partly) {
    "partly paired"
  } else {
    "paired"
  }
}
