# Lints the package, its tests, its vignettes and these tools.

lints <- c(lintr::lint_package(), lintr::lint_dir("tools"), lintr::lint_dir("data"))
for (lint in lints) print(lint)
quit(status = length(lints) > 0)
