# Messages are pasted together and never used as templates, so users' text stays as typed.

abort <- function(cause, ...) {
  stop(errorCondition(
    paste0(...),
    class = c(paste0("concaveroc_error_", cause), "concaveroc_error"),
    call = user_call()
  ))
}

# Raises another package's error again as one of ours.
reclass <- function(error, cause, context) {
  if (!inherits(error, "concaveroc_error")) abort(cause, context, conditionMessage(error))
}

inform <- function(...) {
  text <- list(message = paste0(..., "\n"), call = NULL)
  message(structure(text, class = c("concaveroc_message", "message", "condition")))
}

# The outermost call into this package, without its arguments, which may hold whole data sets.
user_call <- function() {
  ours <- function(frame) identical(environment(sys.function(frame)), environment(user_call))
  name <- sys.call(Position(ours, seq_len(sys.nframe())))[[1]]
  if (!is.function(name)) as.call(list(name))
}

quoted <- function(x, most = 5) {
  shown <- paste0("\"", utils::head(x, most), "\"", collapse = ", ")
  if (length(x) > most) paste0(shown, ", ...") else shown
}

format_count <- function(n) {
  text <- sprintf("%.0f", n)
  if (any(n >= 1000)) prettyNum(text, big.mark = ",", preserve.width = "none") else text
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
