# What an outcome's labels say about who the cases are.

# 1 for a word that names the cases, and -1 for one that names the controls.
label_words <- local({
  cases <- c(
    "case",
    "disease",
    "diseased",
    "ill",
    "sick",
    "event",
    "yes",
    "true",
    "positive",
    "pos",
    "present",
    "dead",
    "died",
    "death",
    "deceased",
    "fatal",
    "cancer",
    "carcinoma",
    "tumor",
    "tumour",
    "malignant",
    "abnormal",
    "affected",
    "infected",
    "poor",
    "bad",
    "adverse",
    "patient",
    "relapse",
    "recurrence",
    "progression",
    "unfavourable",
    "unfavorable",
    "unhealthy",
    "unwell"
  )
  controls <- c(
    "control",
    "ctrl",
    "ctl",
    "hc",
    "healthy",
    "well",
    "none",
    "false",
    "negative",
    "neg",
    "absent",
    "alive",
    "living",
    "survived",
    "survivor",
    "survival",
    "normal",
    "benign",
    "unaffected",
    "uninfected",
    "good",
    "censored",
    "favourable",
    "favorable"
  )
  signs <- rep(c(1, -1), lengths(list(cases, controls)))
  stats::setNames(c(signs, signs), c(cases, controls, paste0(c(cases, controls), "s")))
})
negations <- c("no", "non", "not", "without", "free", "never")
whole_labels <- c(y = 1, `+` = 1, n = -1, `-` = -1)

# 1 if a label reads as the cases', -1 if as the controls', and 0 if it is silent or says both.
label_sign <- function(label) {
  label <- tolower(valid_text(label))
  words <- strsplit(sub("^non", "non ", label), "[^a-z]+")[[1]]
  sign <- sign(sum(label_words[words], whole_labels[label], na.rm = TRUE))
  if (!any(words %in% negations)) {
    sign
  } else if (sign < 0) {
    1
  } else {
    -1
  }
}

# For `levels` that were implied by the outcome's order. Reading labels takes longer than a small
# fit, so a loop over markers does it once.
check_label_order <- function(levels) {
  if (identical(levels, the$sound_levels)) {
    return()
  }
  if (label_sign(levels[1]) > label_sign(levels[2])) {
    abort(
      "outcome",
      "The outcome's first value would make ",
      quoted(levels[1]),
      " the controls and ",
      quoted(levels[2]),
      " the cases. If that is the wrong way round, add ",
      levels_code(rev(levels)),
      ". To keep it, add ",
      levels_code(levels),
      "."
    )
  }
  the$sound_levels <- levels
}

levels_code <- function(levels) {
  paste0("`levels = c(", paste(encodeString(levels, quote = "\""), collapse = ", "), ")`")
}

has_labels <- function(levels) {
  !all(levels %in% c("FALSE", "TRUE", "controls", "cases")) && is.null(label_numbers(levels))
}
