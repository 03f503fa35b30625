//! The numerical parts of the smooth estimators. Each ends in a [`Spline`].

pub(crate) mod bandwidth;
pub(crate) mod compact;
pub(crate) mod gaussian;
mod group;
pub(crate) mod logconcave;
pub(crate) mod spline;

pub(crate) use group::Group;
pub use spline::Spline;
