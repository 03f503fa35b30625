//! The functions that R calls. They convert values, and leave all computation to the core.
//!
//! Every argument arrives as a bare `Robj` and is converted inside [`boundary::guard`], because
//! extendr would raise a failed conversion as an R error of its own.

mod boundary;
mod convert;
mod curves;
mod inference;
mod record;
mod studies;

use extendr_api::prelude::*;

extendr_module! {
    mod concaveroc;
    use curves;
    use inference;
    use studies;
}
