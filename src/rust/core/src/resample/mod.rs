//! Resampling, written once for any estimator and any index.

mod bootstrap;
mod draws;
mod multinomial;
mod paired;
mod posterior;

pub use bootstrap::bootstrap;
pub(crate) use draws::Trouble;
pub use draws::{Draws, Plan};
pub use paired::{paired_bootstrap, Pairs};
pub use posterior::Padded;
pub(crate) use posterior::{posterior, Tails};
