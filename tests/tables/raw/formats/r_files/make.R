# Writes the files in this folder. Run it here, in a UTF-8 locale: Rscript make.R
trees <- data.frame(
  width = c(1.125, 2.25, NA, 4.5, 5.125, 3.875),
  rings = c(2L, 3L, 4L, 7L, NA, 9L),
  plot = factor(c(10, 20, 10, 20, 10, 20)),
  healthy = c(TRUE, FALSE, NA, TRUE, TRUE, FALSE),
  felled = as.Date("2020-02-27") + 0:5,
  kind = factor(c("oak", "oak", "oak", "Föhre", "Föhre", NA), c("oak", "unused", "Föhre")),
  row.names = letters[1:6]
)
saveRDS(trees, "trees.rds")
saveRDS(trees, "trees_ascii.rds", ascii = TRUE, version = 2)

trees.test <- trees[c(1:6, 1:6), ]
double <- function(x) 2 * x
save(double, trees.test, trees, file = "workspace.RData", compress = "xz")

x <- matrix(c(1.5, 2.5, 3.5, 4.5, 8, 7, 6, 5), 4, dimnames = list(NULL, c("w", "h")))
saveRDS(list(x = x, y = factor(c("b", "a", "b", "a"))), "matrix.rds")

kind <- haven::labelled_spss(c(1, 2, 9, 1), c(oak = 1, elm = 2, unknown = 9), na_values = 9)
saveRDS(tibble::tibble(width = x[, 1], kind), "labelled.rds")

saveRDS(structure(list(a = 1:2e9), class = "data.frame", row.names = c(NA, -2e9L)), "huge.rds")
