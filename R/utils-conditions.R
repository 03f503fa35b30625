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

reclass_memory <- function(error) {
  translated <- sub("%.*", "", gettext("cannot allocate vector of size %0.1f Mb", domain = "R"))
  text <- conditionMessage(error)
  if (
    startsWith(text, translated) ||
      grepl("(cannot|could not) allocate|memory (exhausted|limit)", text)
  ) {
    reclass(error, "memory", "The system refused the memory that this job needs: ")
  }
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
