# An outcome is read into `groups`, a byte for each row: 0 for a control, 1 for a case, 2 if it is
# missing and 3 for another value. `counts` has the rows of each kind. `linked` says that the rows
# came in the subjects' own order, so that two fits can be paired by row.

read_outcome <- function(x, levels, markers) {
  x <- as_column(x, "response")
  check_limit(length(x), limits$rows, "The number of rows")
  found <- distinct_values(x)
  if (is.null(levels)) {
    found$group <- implied_groups(found, is.character(x), markers)
    levels <- found$text[match(0:1, found$group)]
  } else {
    levels <- check_levels(levels, is.logical(x))
    found$group <- named_groups(found, levels)
  }
  found$group[found$missing] <- 2L
  counts <- vapply(0:3, function(group) sum(found$count[found$group == group]), 0)
  if (any(counts[1:2] == 0)) {
    refuse_outcome(found, markers, "needs both controls and cases, ", quoted(levels), ", but ")
  }
  list(groups = recode(found$codes, found$group), levels = levels, counts = counts, linked = TRUE)
}

# Each distinct value's sort `key`, `text`, `count` and whether it is `missing`, and each row's code.
distinct_values <- function(x) {
  found <- if (is.double(x) || typeof(x) == "integer" || is.logical(x)) core(core_encode(x))
  if (is.null(found)) {
    first <- which(!duplicated(x))
    codes <- match(x, x[first])
    found <- list(codes = codes, first = first, count = tabulate(codes, length(first)))
  }
  values <- x[found$first]
  found$key <- as.vector(unclass(values))
  found$text <- as.character(values)
  found$missing <- is.na(values)
  if (is.character(x) || is.factor(x)) {
    found$text <- valid_text(values)
    found$missing <- is.na(found$text) | !nzchar(trim(found$text))
  }
  labels <- attr(x, "value_labels")
  if (!is.null(labels)) {
    found$code <- found$text
    labelled <- match(values, labels, 0)
    found$text[labelled > 0] <- names(labels)[labelled]
  }
  found
}

recode <- function(codes, group) {
  if (!is.raw(codes)) {
    return(as.raw(group)[codes])
  }
  if (all(group == seq_along(group) - 1)) codes else core(core_recode(codes, as.raw(group)))
}

implied_groups <- function(found, is_text, markers) {
  keys <- unique(found$key[!found$missing])
  if (length(keys) < 2) refuse_outcome(found, markers, "needs both controls and cases, but ")
  if (length(keys) > 2 || is_text || !(is.numeric(keys) || is.logical(keys))) {
    refuse_outcome(
      found, markers, "needs `levels = c(<control value>, <case value>)` to say which are the ",
      "controls and which the cases, because ", if (is_text) "it is text and "
    )
  }
  as.integer(found$key == max(keys))
}

check_levels <- function(levels, is_logical) {
  text <- if (is.atomic(levels)) valid_text(levels)
  if (length(text) != 2 || anyNA(text) || text[1] == text[2]) {
    refuse(levels, "levels", "two different values, the controls' and then the cases'")
  }
  if (is_logical && all(text %in% 0:1)) as.character(text == 1) else text
}

# An exact match comes first, so that levels which differ only in case stay apart.
named_groups <- function(found, levels) {
  loose <- function(text) tolower(trim(text))
  group <- match(found$text, levels)
  if (!is.null(found$code)) group[is.na(group)] <- match(found$code[is.na(group)], levels)
  if (anyNA(group) && !anyDuplicated(loose(levels))) {
    group[is.na(group)] <- match(loose(found$text[is.na(group)]), loose(levels))
  }
  group[is.na(group)] <- 4L
  group - 1L
}

refuse_outcome <- function(found, markers, ...) {
  seen <- which(!found$missing)
  shown <- utils::head(seen, 6)
  counts <- paste0("\"", found$text[shown], "\" (", format_count(found$count[shown]), ")")
  marker <- markers[[1]]
  swapped <- length(seen) > 2 && is.atomic(marker) && length(unique(marker[!is.na(marker)])) == 2
  abort(
    "outcome", "The outcome ", ..., "it has ", count_of(length(seen), "value"),
    if (length(seen) > 0) paste0(": ", paste(counts, collapse = ", ")),
    if (length(seen) > 6) ", ...",
    " in ", count_of(sum(found$count), "row"), ".",
    if (swapped) {
      " The score has two values: are the outcome and the score swapped? The outcome goes first."
    }
  )
}

# For rows that have been read already, `levels` can swap the two groups or name unnamed ones.
relevel_outcome <- function(outcome, levels) {
  levels <- check_levels(levels, FALSE)
  if (identical(levels, rev(outcome$levels))) {
    outcome$groups <- recode(outcome$groups, c(1, 0, 2, 3))
    outcome$counts <- outcome$counts[c(2, 1, 3, 4)]
  } else if (outcome$linked && !identical(levels, outcome$levels)) {
    refuse(levels, "levels", paste("the fit's own,", quoted(outcome$levels)))
  }
  outcome$levels <- levels
  outcome
}
