// Calling the Rust library's registration from C keeps the linker from dropping it.
void R_init_concaveroc_extendr(void *dll);

void R_init_concaveroc(void *dll) { R_init_concaveroc_extendr(dll); }
