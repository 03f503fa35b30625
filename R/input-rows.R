# Picking a form's rows.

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
    column <- as_column(column, name)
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
  if (!is.null(form$weights)) {
    form$weights <- pick(form$weights, "weights")
  }
  form
}

# Is the outcome `cbind(cases, controls)`, as glm() takes it?
is_counts <- function(response) {
  is.matrix(response) && ncol(response) == 2 && !is.object(response)
}

# A row for the controls and a row for the cases of each row of counts, unless it has none.
counts_form <- function(form) {
  counts <- form$response
  whole <- read_frequencies(c(counts[, 2:1]), length(counts), "The counts in the outcome")
  labels <- rev(colnames(counts))
  if (length(labels) != 2 || !all(nzchar(labels)) || anyDuplicated(labels)) {
    labels <- c("controls", "cases")
  }
  cells <- which(whole > 0)
  form <- take_rows(form, (cells - 1) %% nrow(counts) + 1)
  form$response <- factor(labels[1 + (cells > nrow(counts))], labels)
  form$weights <- whole[cells] * (read_frequencies(form$weights, length(cells)) %||% 1)
  form
}
