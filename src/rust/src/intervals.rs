//! Intervals for one fit.

use concaveroc_core::estimator::Settings;
use concaveroc_core::inference::{wald, AucInterval, Found, Points};
use concaveroc_core::resample::{Plan, Trouble};
use concaveroc_core::sample::Subjects;
use extendr_api::prelude::*;

use crate::boundary::{guard, run};
use crate::record::Record;
use crate::vectors::{doubles, named};
use crate::{convert, stored};

/// The fields, and the counts of what went amiss in the replicates.
pub fn with_trouble<const N: usize>(fields: [(&str, Robj); N], trouble: Trouble) -> Robj {
    let counts = [("failed", trouble.failed), ("fell_back", trouble.fell_back)];
    named(
        fields
            .into_iter()
            .chain(counts.map(|(name, count)| (name, (count as f64).into()))),
    )
}

fn from_found(found: Found, plan: Plan) -> concaveroc_core::Result<Robj> {
    let fields = [("limits", doubles(found.limits.as_flattened())?)];
    Ok(with_trouble(fields, found.trouble.check(plan.replicates)?))
}

// The limits for the AUC by a method without replicates, from what the fit has kept.
#[extendr]
fn core_auc_limits(empirical: Robj, request: Robj) -> Robj {
    guard(|| {
        let (placements, request) = (
            stored::placements(&Record::new(&empirical)?)?,
            Record::new(&request)?,
        );
        let level = request.number("level")?;
        doubles(&match request.text("method")? {
            "delong" => wald(&placements, level),
            _ => AucInterval::new(level).limits(&placements),
        })
    })
}

#[extendr]
fn core_limits(fit: Robj, query: Robj, request: Robj, runner: Robj) -> Robj {
    guard(|| {
        let fit = Record::new(&fit)?;
        let (data, estimator) = (fit.record("data")?, convert::estimator(&fit)?);
        let (data, estimators) = (convert::data(&data)?, [&*estimator]);
        let indices = convert::indices(&Record::new(&query)?)?;
        let intervals = convert::intervals(&Record::new(&request)?)?;
        let each = Plan::cost(&estimators, &indices, data.scores.len());
        let cost = data.cost() + intervals.plan.replicates as f64 * each;
        let found = run(&runner, cost, |context| {
            intervals.find(
                &Subjects::new(&data, context)?,
                &estimators,
                &indices,
                context,
            )
        })?;
        from_found(found, intervals.plan)
    })
}

// Limits for thresholds are on the scale on which higher means diseased.
#[extendr]
fn core_point_limits(fit: Robj, query: Robj, request: Robj, runner: Robj) -> Robj {
    guard(|| {
        let (fit, request) = (Record::new(&fit)?, Record::new(&request)?);
        let (data, estimator) = (fit.record("data")?, convert::estimator(&fit)?);
        let (data, estimator) = (convert::data(&data)?, &*estimator);
        let points = Points {
            locators: &convert::locators(&Record::new(&query)?, &data)?,
            measures: &convert::measures(&request)?,
            setting: convert::setting(&request)?,
            is_known: request.flag("is_known")?,
        };
        let intervals = convert::intervals(&request)?;
        let found = run(
            &runner,
            points.cost(&data, estimator, &intervals),
            |context| points.find(&data, estimator, &intervals, context),
        )?;
        from_found(found, intervals.plan)
    })
}

extendr_module! {
    mod intervals;
    fn core_auc_limits;
    fn core_limits;
    fn core_point_limits;
}
