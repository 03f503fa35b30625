//! Intervals, replicates and test statistics.

use concaveroc_core::estimator::Estimator;
use concaveroc_core::inference::{covariances, widened, Dips};
use concaveroc_core::resample::{bootstrap, paired_bootstrap, Pairs, Plan};
use concaveroc_core::sample::{Data, Sample};
use concaveroc_core::Error;
use extendr_api::prelude::*;

use crate::boundary::{guard, run};
use crate::convert;
use crate::record::Record;

fn pair(records: &[Record]) -> concaveroc_core::Result<[Data<'_>; 2]> {
    match records {
        [first, second] => Ok([convert::data(first)?, convert::data(second)?]),
        _ => Err(Error::invalid("pair")),
    }
}

// The limits for the AUC by a method without replicates, from what the fit has kept.
#[extendr]
fn core_auc_limits(empirical: Robj, estimate: Robj, request: Robj) -> Robj {
    guard(|| {
        let intervals = convert::intervals(&request)?;
        let limits = intervals.for_auc(&convert::placements(&Record::new(&empirical)?)?);
        Ok(estimate
            .as_real()
            .map_or(limits, |estimate| widened(limits, estimate)))
    })
}

#[extendr]
fn core_limits(fit: Robj, queries: Robj, estimates: Robj, request: Robj, runner: Robj) -> Robj {
    guard(|| {
        let fit = Record::new(&fit)?;
        let (data, estimator) = (
            fit.record("data")?,
            convert::estimator(fit.get("estimator")?)?,
        );
        let (data, estimators) = (convert::data(&data)?, [&*estimator]);
        let (indices, intervals) = (convert::indices(&queries)?, convert::intervals(&request)?);
        let estimates = estimates.as_real_slice().unwrap_or_default();
        let total = intervals.plan.replicates;
        let cost =
            data.cost() + total as f64 * Plan::cost(&estimators, &indices, data.scores.len());
        let found = run(&runner, cost, |context| {
            let sample = Sample::new(&data, context)?;
            intervals.find(&sample, &estimators, &indices, estimates, context)
        })?;
        intervals.plan.check_failures(found.failed)?;
        Ok(list!(
            limits = found.limits.into_flattened(),
            failed = found.failed as f64,
            fell_back = found.fell_back as f64
        ))
    })
}

// Bootstrap replicates of one marker, or of two on the same subjects.
#[extendr]
fn core_replicates(data: Robj, estimators: Robj, queries: Robj, plan: Robj, runner: Robj) -> Robj {
    guard(|| {
        let (records, estimators) = (Record::each(&data)?, convert::estimators(&estimators)?);
        let estimators: Vec<&dyn Estimator> = estimators.iter().map(Box::as_ref).collect();
        let (indices, plan) = (
            convert::indices(&queries)?,
            convert::plan(&Record::new(&plan)?)?,
        );
        let data = convert::data(&records[0])?;
        let each = Plan::cost(&estimators, &indices, data.scores.len());
        let cost = data.cost() + plan.replicates as f64 * each;
        let draws = if let [first, second] = estimators[..] {
            let data = pair(&records)?;
            run(&runner, cost, |context| {
                let pairs = Pairs::new(&data, context)?;
                paired_bootstrap(&pairs, [first, second], &indices, plan, context)
            })
        } else {
            run(&runner, cost, |context| {
                bootstrap(
                    &Sample::new(&data, context)?,
                    &estimators,
                    &indices,
                    plan,
                    context,
                )
            })
        }?;
        plan.check_failures(draws.failed)?;
        Ok(convert::from_draws(draws))
    })
}

// The controls' and the cases' terms of the covariance of two empirical AUCs.
#[extendr]
fn core_covariances(data: Robj, runner: Robj) -> Robj {
    guard(|| {
        let records = Record::each(&data)?;
        let data = pair(&records)?;
        run(&runner, 4.0 * data[0].cost(), |context| {
            covariances(&Pairs::new(&data, context)?, context)
        })
    })
}

// With no replicates, the p-value is 1.
#[extendr]
fn core_dips(data: Robj, plan: Robj, runner: Robj) -> Robj {
    guard(|| {
        let (data, plan) = (Record::new(&data)?, convert::plan(&Record::new(&plan)?)?);
        let data = convert::data(&data)?;
        let cost = data.cost() + 2e3 * plan.replicates as f64;
        let (p_value, dips) = run(&runner, cost, |context| {
            let dips = Dips::new(&Sample::new(&data, context)?, context)?;
            Ok((dips.p_value(plan, context)?, dips))
        })?;
        Ok(list!(
            gap = dips.gap,
            statistic = dips.statistic,
            p_value = p_value
        ))
    })
}

extendr_module! {
    mod inference;
    fn core_auc_limits;
    fn core_limits;
    fn core_replicates;
    fn core_covariances;
    fn core_dips;
}
