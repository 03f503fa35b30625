# Numbers and users' values as text. Numbers follow `options(OutDec)`.

# As sprintf(), for a template whose only full stops are decimal marks.
format_number <- function(template, ...) {
  text <- sprintf(template, ...)
  mark <- getOption("OutDec")
  if (mark == ".") text else gsub(".", mark, text, fixed = TRUE)
}

format_rate <- function(x, digits = 4) {
  format_number("%.*f", as.integer(check_count(digits, "digits", 0, 22)), x)
}

format_level <- function(level) {
  format_number("%g%%", 100 * level)
}

format_p <- function(p) {
  ifelse(p < 0.001, paste0("<", format_rate(0.001, 3)), format_rate(p, 3))
}

format_count <- function(n) {
  text <- sprintf("%.0f", n)
  if (!any(n >= 1000)) {
    return(text)
  }
  mark <- if (getOption("OutDec") == ",") " " else ","
  prettyNum(text, big.mark = mark, preserve.width = "none")
}

quoted <- function(x, most = 5) {
  shown <- paste0("\"", utils::head(x, most), "\"", collapse = ", ")
  if (length(x) > most) paste0(shown, ", ...") else shown
}

count_of <- function(n, noun) {
  paste0(format_count(n), " ", noun, if (n != 1) "s")
}

describe <- function(x) {
  if (is.atomic(x) && !is.object(x) && length(x) <= 4) {
    return(deparse1(as.vector(x)))
  }
  paste0("an object of class ", quoted(class(x)[1]), " and length ", length(x))
}

# A line break in a label would end a table's row.
one_line <- function(text) {
  gsub("[\r\n]+", " ", text)
}
