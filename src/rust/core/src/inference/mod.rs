//! Intervals, and the statistics behind tests.

mod auc;
mod band;
mod concavity;
mod intervals;
mod placements;

pub use auc::AucInterval;
pub use concavity::Dips;
pub use intervals::{widened, Found, Intervals, Method};
pub use placements::{covariances, Placements};
