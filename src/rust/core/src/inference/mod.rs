//! Intervals, and the statistics behind tests.

mod auc;
mod band;
mod concavity;
mod covariance;
mod intervals;

pub use auc::AucInterval;
pub use concavity::Dips;
pub use covariance::covariances;
pub use intervals::{widened, Found, Intervals, Method};
