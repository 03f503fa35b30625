//! Resampling: one loop, for any scheme, design, estimator and index.

mod draws;
mod exchange;
mod multinomial;
mod replicates;
mod scheme;
mod units;

pub(crate) use draws::percentiles;
pub use draws::{Draws, Trouble};
pub(crate) use exchange::Exchange;
pub use replicates::Plan;
pub(crate) use replicates::{read, replicates, Reading};
pub use scheme::{Scheme, Tails};
