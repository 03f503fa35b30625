# Where a form's rows came from, and picking some of them.

# What a data frame shows of its rows: their names, as `rows`, unless those are the automatic ones,
# and the `names` and `fingerprints` of its columns. Pairing reads them.
source_of <- function(data, size) {
  count <- .row_names_info(data)
  if (abs(count) == size && is.list(data)) {
    list(
      rows = if (count > 0) attr(data, "row.names"),
      frame = list(names = attr(data, "names"), fingerprints = core_fingerprints(data))
    )
  }
}

# The source of an outcome that was `written` as `data$column` in the `caller`'s frame.
source_in <- function(written, caller, response) {
  if (length(written) == 3 && is.symbol(written[[2]]) && is.symbol(written[[3]])) {
    data <- get0(as.character(written[[2]]), caller)
    if (is.list(data) && identical(.subset2(data, as.character(written[[3]])), response)) {
      source_of(data, length(response))
    }
  }
}

# A factor of the groups of dplyr::group_by().
subgroups_of <- function(data) {
  keys <- as.list(attr(data, "groups"))
  rows <- unclass(keys$.rows)
  keys$.rows <- NULL
  labels <- do.call(paste, c(lapply(unname(keys), as.character), sep = ", "))
  numbers <- integer(nrow(data))
  numbers[unlist(rows)] <- rep(seq_along(rows), lengths(rows))
  structure(numbers, levels = make.unique(labels, " "), class = "factor")
}

subset_form <- function(form, rows) {
  size <- NROW(form$response)
  if (is.logical(rows) && length(rows) == size) {
    rows <- which(rows)
  } else if (
    !is.numeric(rows) || !isTRUE(all(abs(rows) <= size) && all(rows > 0) | all(rows < 0))
  ) {
    refuse(rows, "subset", "a logical for each row, or row numbers")
  }
  take_rows(form, rows)
}

take_rows <- function(form, rows) {
  size <- NROW(form$response)
  pick <- function(column, name) {
    if (name != "cluster" || !inherits(column, "integer64")) {
      column <- as_column(column, name)
    }
    check_length(column, size, name)
    picked <- column[rows]
    attr(picked, "value_labels") <- attr(column, "value_labels")
    picked
  }
  response <- form$response
  form$response <- if (is_counts(response)) {
    response[rows, , drop = FALSE]
  } else {
    pick(response, "response")
  }
  form$markers <- Map(pick, form$markers, form$names)
  form$columns <- Map(pick, form$columns, names(form$columns))
  form$source$rows <- (form$source$rows %||% seq_len(size))[rows]
  form
}

# Is the outcome `cbind(cases, controls)`, as glm() takes it?
is_counts <- function(response) {
  is.matrix(response) && ncol(response) == 2 && !is.object(response)
}

# A row for the controls and a row for the cases of each row of counts, unless it has none.
counts_form <- function(form) {
  counts <- form$response
  if (!is_counts(counts)) {
    return(form)
  }
  whole <- read_frequencies(c(counts[, 2:1]), length(counts), "The counts in the outcome")
  labels <- rev(colnames(counts))
  if (length(labels) != 2 || !all(nzchar(labels)) || anyDuplicated(labels)) {
    labels <- c("controls", "cases")
  }
  cells <- which(whole > 0)
  form <- take_rows(form, (cells - 1) %% nrow(counts) + 1)
  form$response <- factor(labels[1 + (cells > nrow(counts))], labels)
  form$source$rows <- paste(form$source$rows, form$response)
  form$columns <- sort_weights(form$columns)
  copies <- form$columns$weights
  form$columns$weights <- whole[cells] *
    if (is.null(copies)) 1 else read_frequencies(copies, length(cells))
  form
}
