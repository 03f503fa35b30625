//! The numerical parts of the smooth estimators. Each ends in a [`crate::curve::Spline`].

pub(crate) mod bandwidth;
pub(crate) mod compact;
pub(crate) mod gaussian;
mod group;
pub(crate) mod logconcave;

pub(crate) use group::Group;
