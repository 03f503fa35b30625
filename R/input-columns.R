# Scores and weights, and the unwrapping that every column needs.

# A plain vector or a factor. A labelled column's labels move to the attribute "value_labels".
as_column <- function(x, name) {
  if (length(dim(x)) > 1) {
    return(as_column(only_column(x, name), name))
  }
  if (inherits(x, "POSIXlt")) {
    x <- as.POSIXct(x)
  }
  if (!is.atomic(x) || is.null(x)) {
    refuse(x, name, "a vector")
  }
  if (inherits(x, "integer64")) {
    check_installed("bit64")
    return(as.double(x))
  }
  if (inherits(x, "haven_labelled")) unlabel(x) else x
}

only_column <- function(x, name) {
  width <- prod(dim(x)[-1])
  if (width != 1) {
    abort(
      "scores",
      quoted(name),
      " has ",
      width,
      " columns. Give one column, such as the ",
      "probability of being a case. For many markers, use `roc_screen()`."
    )
  }
  if (is.data.frame(x)) x[[1]] else `dim<-`(x, NULL)
}

# SPSS files declare codes such as 99 to be missing.
unlabel <- function(x) {
  values <- as.vector(unclass(x))
  range <- attr(x, "na_range")
  values[values %in% attr(x, "na_values")] <- NA
  if (!is.null(range)) {
    values[which(values >= range[1] & values <= range[2])] <- NA
  }
  structure(values, value_labels = attr(x, "labels", exact = TRUE))
}

check_length <- function(column, size, name) {
  if (length(column) != size) {
    abort(
      "length",
      quoted(name),
      " has ",
      count_of(length(column), "value"),
      ", but the outcome has ",
      format_count(size),
      "."
    )
  }
}

# `scores` as doubles, and the `labels` of an ordered factor.
read_scores <- function(x, name) {
  if (is.double(x) && is.null(attributes(x)) && length(x) <= limits$rows) {
    return(list(scores = x, labels = NULL))
  }
  x <- as_column(x, name)
  check_limit(length(x), limits$rows, "The number of rows")
  list(scores = as_doubles(x, name), labels = if (is.ordered(x)) levels(x))
}

as_doubles <- function(x, name) {
  if (is.character(x) || (is.factor(x) && !is.ordered(x))) {
    refuse_text(x, name)
  }
  if (!typeof(x) %in% c("double", "integer", "logical")) {
    refuse(x, name, "numbers")
  }
  as.double(unclass(x))
}

refuse_text <- function(x, name) {
  values <- valid_text(unique(x[!is.na(x)]))
  values <- values[nzchar(trim(values))]
  words <- values[is.na(suppressWarnings(as.double(values)))]
  abort(
    "scores",
    quoted(name),
    " is ",
    if (is.factor(x)) "an unordered factor" else "text",
    ", and scores must be numbers or an ordered factor. ",
    if (length(words) > 0) {
      paste0("These values are not numbers: ", quoted(words), ".")
    } else {
      paste0("To use its values (", quoted(values, 3), "), write `as.numeric(as.character(x))`.")
    }
  )
}

valid_text <- function(x) {
  iconv(enc2utf8(as.character(x)), "UTF-8", "UTF-8", sub = "byte")
}

trim <- function(x) {
  gsub("^[\\h\\v]+|[\\h\\v]+$", "", x, perl = TRUE)
}

read_weights <- function(x, size) {
  if (is.null(x)) {
    return(NULL)
  }
  x <- as_column(x, "weights")
  check_length(x, size, "weights")
  if (!is.numeric(x)) {
    refuse(x, "weights", "numbers")
  }
  weights <- as.double(x)
  if (anyNA(weights) || min(weights, 0) < 0 || (is.double(x) && any(weights != trunc(weights)))) {
    wrong <- weights[is.na(weights) | weights < 0 | weights != trunc(weights)]
    abort(
      "weights",
      "`weights` are frequencies, so they must be whole numbers of at least 0, not ",
      describe(wrong[1]),
      "."
    )
  }
  check_limit(sum(weights), limits$weight, "The total of the `weights`")
  weights
}
