//! The one way back to R. Errors travel as data: extendr passes an error's text to R as a printf
//! format, and R's own errors skip Rust's destructors.

use std::panic::{catch_unwind, AssertUnwindSafe};

use concaveroc_core::runner::{self, Context};
use concaveroc_core::{Error, Result};
use extendr_api::prelude::{list, pairlist, Attributes, Operators, Robj};

use crate::record::Record;
use concaveroc_core::estimator::Settings;

/// Runs `body`, and returns a failure or a panic as a list of class `concaveroc_failure`.
pub fn guard<T: Into<Robj>>(body: impl FnOnce() -> Result<T>) -> Robj {
    let (kind, detail): (&str, Robj) = match catch_unwind(AssertUnwindSafe(|| body().map(T::into)))
    {
        Ok(Ok(value)) => return value,
        Ok(Err(error)) => (
            error.kind(),
            match error {
                Error::Invalid(what) => what.into(),
                Error::FailedReplicates { failed, total } => {
                    vec![failed as f64, total as f64].into()
                }
                Error::Misfit { auc, empirical } => [auc, empirical].into(),
                _ => ().into(),
            },
        ),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            (
                "panic",
                text.or(panic.downcast_ref::<&str>().copied())
                    .unwrap_or("")
                    .into(),
            )
        }
    };
    let mut failure = Robj::from(list!(kind = kind, detail = detail));
    // Setting a class on a fresh list cannot fail.
    let _ = failure.set_class(["concaveroc_failure"]);
    failure
}

/// Runs a job of about `cost` nanoseconds. `runner` holds the number of `threads`, and an R
/// function `watch` that takes the share done and says whether to go on.
pub fn run<T: Send>(
    runner: &Robj,
    cost: f64,
    job: impl FnOnce(Context) -> Result<T> + Send,
) -> Result<T> {
    if cost < runner::WORTH_THREADS {
        return job(Context::INLINE);
    }
    let runner = Record::new(runner)?;
    let watch = runner.get("watch")?;
    let go_on = |done: f64| {
        watch
            .call(pairlist!(done))
            .is_ok_and(|v| v.as_bool() == Some(true))
    };
    runner::run(runner.number("threads")? as usize, cost, go_on, job)
}
