# A comparison for people: the same captions and cells on the console and in a report.

comparison_tables <- function(x, digits) {
  with_limits <- function(table, estimate) {
    cells <- lapply(table[c(estimate, "conf.low", "conf.high")], format_rate, digits)
    paste0(cells[[1]], " (", cells[[2]], " to ", cells[[3]], ")")
  }
  interval <- paste0(" (", format_level(attr(x, "conf.level")), " CI)")
  threshold <- x$threshold
  if (!is.character(threshold)) {
    spell <- function(curve, threshold) format_thresholds(check_fit(curve$fit), threshold, digits)
    threshold <- unlist(Map(spell, attr(x, "curves"), as.double(threshold)))
  }
  main <- list(
    x$curve,
    x$estimator,
    with_limits(x, "auc"),
    ifelse(is.na(threshold), "none", threshold),
    format_rate(x$sensitivity, digits),
    format_rate(x$specificity, digits)
  )
  names(main) <- c(
    "Curve",
    "Estimator",
    paste0("AUC", interval),
    "Threshold",
    "Sensitivity",
    "Specificity"
  )
  # A name that already gives the estimator needs no second column.
  if (all(endsWith(x$curve, x$estimator))) {
    main$Estimator <- NULL
  }
  sizes <- unique(paste(
    format_count(x$n_controls),
    "controls and",
    format_count(x$n_cases),
    "cases"
  ))
  tables <- list(list(
    caption = paste0(
      "ROC curves (",
      paste(sizes, collapse = "; "),
      "). Operating point: ",
      attr(x, "point"),
      "."
    ),
    cells = new_table(main)
  ))
  tests <- summary(x)
  if (is.null(tests$pairwise)) {
    return(tables)
  }
  pairs <- tests$pairwise
  cells <- list(
    pairs$first,
    pairs$second,
    with_limits(pairs, "difference"),
    format_p(pairs$p.value),
    format_p(pairs$p.adjusted)
  )
  names(cells) <- c(
    "First",
    "Second",
    paste0("Difference", interval),
    "p",
    paste0("Adjusted p (", attr(x, "p.adjust"), ")")
  )
  overall <- sub("= <", "< ", paste("p =", format_p(tests$overall$p.value)))
  caption <- paste0(
    "Paired differences in AUC. Overall test that all are equal (Simes): ",
    overall,
    "."
  )
  c(tables, list(list(caption = caption, cells = new_table(cells))))
}

#' @export
print.concaveroc_comparison <- function(x, digits = 3, ...) {
  tables <- comparison_tables(x, digits)
  for (i in seq_along(tables)) {
    writeLines(c(if (i > 1) "", one_line(tables[[i]]$caption)))
    cells <- rbind(names(tables[[i]]$cells), one_line(as.matrix(tables[[i]]$cells)))
    writeLines(trimws(do.call(paste, c(lapply(asplit(cells, 2), format), sep = "  ")), "right"))
  }
  invisible(x)
}

#' @rawNamespace S3method(knitr::knit_print, concaveroc_comparison, knit_comparison)
knit_comparison <- function(x, ...) {
  as_markdown <- function(table) {
    # Users' labels must not be read as Markdown or HTML. kable() escapes the bar itself.
    escape <- function(text) {
      gsub("([][\\\\`*_{}<>$~^&@#])", "\\\\\\1", one_line(text))
    }
    cells <- table$cells
    cells[] <- lapply(cells, escape)
    paste(
      knitr::kable(cells, "pipe", align = "l", caption = escape(table$caption)),
      collapse = "\n"
    )
  }
  knitr::asis_output(paste0(
    "\n\n",
    vapply(comparison_tables(x, 3), as_markdown, ""),
    "\n\n",
    collapse = ""
  ))
}
