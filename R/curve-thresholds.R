# A threshold is a rule that someone will apply. Inside the package it is a number on the scale of
# `fit$data$scores`. Users give it, and get it back, in the type of their own scores.

# The numbers of values that the user gave for a fit's marker.
read_values <- function(fit, x, name) {
  prototype <- fit$data$prototype
  values <- if (is.factor(prototype)) {
    read_levels(x, levels(prototype), name)
  } else if (is.character(x) || is.factor(x)) {
    parse_scores(as.character(x), prototype)
  } else if (is.object(x) || !is.double(x)) {
    conformed(read_scores(x, name), prototype, name)
  } else {
    x
  }
  if (length(values) == 0 || anyNA(values)) {
    refuse(x, name, "scores, none of them missing")
  }
  as.double(values)
}

# A number is a label if the labels are numbers, and otherwise a position among the levels.
read_levels <- function(x, labels, name) {
  if (is.character(x) || is.factor(x)) {
    return(match(check_choices(as.character(x), labels, name), labels))
  }
  x <- conformed(read_scores(x, name), NULL, name)
  numbers <- label_numbers(labels)
  if (is.null(numbers)) {
    return(x)
  }
  positions <- ifelse(is.infinite(x), x, match(x, numbers))
  if (anyNA(positions)) {
    refuse(x[is.na(positions)], name, paste("among the levels", quoted(labels, 20)))
  }
  positions
}

# NULL unless every label is a number of its own.
label_numbers <- function(labels) {
  numbers <- suppressWarnings(as.double(labels))
  if (all(is.finite(numbers)) && !anyDuplicated(numbers)) numbers
}

# The inverse of format_thresholds(). NA for text that is no score.
parse_scores <- function(text, prototype) {
  number <- sub(paste0(" ", attr(prototype, "units"), "$"), "", text)
  scores <- suppressWarnings(as.double(chartr(getOption("OutDec"), ".", number)))
  if (inherits(prototype, c("Date", "POSIXct"))) {
    full <- sub("^([0-9-]+)$", "\\1 00:00", text)
    full <- sub(" ([0-9]+:[0-9]+)$", " \\1:00", full)
    times <- as.POSIXct(full, time_zone(prototype), format = "%Y-%m-%d %H:%M:%OS")
    scores[is.na(scores)] <- as.double(times)[is.na(scores)] / seconds_in(prototype)
  }
  scores
}

time_zone <- function(prototype) {
  if (inherits(prototype, "Date")) "UTC" else attr(prototype, "tzone")[1] %||% ""
}

seconds_in <- function(prototype) {
  if (inherits(prototype, "Date")) 86400 else 1
}

# For levels, days or seconds, the first that tests positive. Past the last level it is infinite.
whole_thresholds <- function(fit, thresholds) {
  ends <- fit$data$lattice
  if (is.null(ends)) {
    return(thresholds)
  }
  sign <- direction_sign(fit)
  ends <- sort(sign * ends)
  first <- pmax(ceiling(sign * thresholds), ends[1])
  sign * ifelse(first > ends[2], Inf, first)
}

typed_thresholds <- function(fit, thresholds) {
  as_marker(whole_thresholds(fit, thresholds), fit$data$prototype)
}

# Plain numbers that coords() reads as the same rules, for a column that markers share.
threshold_numbers <- function(fit, thresholds) {
  whole <- whole_thresholds(fit, thresholds)
  numbers <- if (is.factor(fit$data$prototype)) label_numbers(levels(fit$data$prototype))
  if (is.null(numbers)) whole else ifelse(is.finite(whole), numbers[abs(whole)], whole)
}

# Text for each threshold, as short as still gives the same rule, and the same rates to `digits`.
format_thresholds <- function(fit, thresholds, digits = 4) {
  prototype <- fit$data$prototype
  if (is.factor(prototype)) {
    return(as.character(typed_thresholds(fit, thresholds)))
  }
  thresholds <- whole_thresholds(fit, thresholds)
  text <- as.character(thresholds)
  finite <- is.finite(thresholds)
  if (!any(finite)) {
    return(text)
  }
  # Each has a row for each threshold, and a column for each spelling.
  spellings <- spell_scores(thresholds[finite], prototype)
  if (identical(parse_scores(spellings[, 1], prototype), thresholds[finite])) {
    return(replace(text, finite, spellings[, 1]))
  }
  tried <- c(thresholds[finite], parse_scores(spellings, prototype))
  tried[is.na(tried)] <- Inf
  query <- list(input = "threshold", at = tried)
  rates <- c(
    points_of(fit, query, attainable = TRUE)[-1],
    if (is_smooth(fit)) lapply(points_of(fit, query)[-1], round, digits)
  )
  same <- Reduce(
    `&`,
    lapply(rates, function(x) x[-seq_len(sum(finite))] == x[seq_len(sum(finite))])
  )
  dim(same) <- dim(spellings)
  same[, ncol(same)] <- TRUE
  text[finite] <- spellings[cbind(seq_len(nrow(same)), max.col(same, "first"))]
  text
}

# Ever more exact spellings of each score. One that is short already is not rounded.
spell_scores <- function(scores, prototype) {
  if (inherits(prototype, c("Date", "POSIXct"))) {
    times <- .POSIXct(scores * seconds_in(prototype), time_zone(prototype))
    formats <- paste0("%Y-%m-%d", c("", " %H:%M:%S", " %H:%M:%OS3", " %H:%M:%OS6"))
    return(matrix(vapply(formats, format, character(length(times)), x = times), length(times)))
  }
  is_short <- abs(signif(scores, 7) - scores) <= 1e-15 * abs(scores)
  least <- ifelse(is_short, 7, pmin(ceiling(log10(abs(scores) + 1)), 15))
  text <- format_number("%.*g", as.integer(outer(least, c(4:10, 12, 15, 17), pmax)), scores)
  units <- attr(prototype, "units")
  matrix(if (is.null(units)) text else paste(text, units), length(scores))
}

share_type <- function(fits) {
  length(unique(lapply(fits, function(fit) fit$data$prototype))) == 1
}
