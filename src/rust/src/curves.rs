//! Reading outcomes, fitting curves and reading them.

use concaveroc_core::curve::Point;
use concaveroc_core::estimator::Settings;
use concaveroc_core::fit::Fit;
use concaveroc_core::index::Reader;
use concaveroc_core::sample::outcome;
use concaveroc_core::{runner, Error};
use extendr_api::prelude::*;
use extendr_ffi::SEXPTYPE;

use crate::boundary::{guard, run};
use crate::convert::{self, doubles, named, Stored};
use crate::record::Record;

fn numbers(vector: &Robj) -> concaveroc_core::Result<&[f64]> {
    vector
        .as_real_slice()
        .ok_or_else(|| Error::invalid("numbers"))
}

#[extendr]
fn core_cores() -> f64 {
    runner::cores() as f64
}

// Each row's code, each code's count and each value's first row. NULL for text or many values.
#[extendr]
fn core_encode(column: Robj) -> Robj {
    guard(|| {
        let mut codes = convert::vector(SEXPTYPE::RAWSXP, column.len());
        let out = codes.as_raw_slice_mut().unwrap_or_default();
        let whole = |value: i32| {
            if value.is_na() {
                f64::NAN
            } else {
                value.into()
            }
        };
        let found = if let Some(column) = column.as_real_slice() {
            outcome::encode(column, |value| (value + 0.0).to_bits(), |value| value, out)
        } else if let Some(column) = column.as_integer_slice() {
            outcome::encode(column, |value| value as u64, whole, out)
        } else if let Some(column) = column.as_logical_slice() {
            outcome::encode(column, |value| value.0 as u64, |value| whole(value.0), out)
        } else {
            None
        };
        Ok(found.map_or(().into(), |found| {
            let counts: Vec<f64> = found.counts.iter().map(|&count| count as f64).collect();
            let first: Vec<f64> = found.first.iter().map(|&row| row as f64 + 1.0).collect();
            named([
                ("groups", codes),
                ("counts", doubles(&counts)),
                ("first", doubles(&first)),
            ])
        }))
    })
}

#[extendr]
fn core_recode(codes: Robj, table: Robj) -> Robj {
    guard(|| {
        let mut codes = codes.duplicate();
        let table = table.as_raw_slice().unwrap_or_default();
        outcome::recode(codes.as_raw_slice_mut().unwrap_or_default(), table);
        Ok(codes)
    })
}

// The parts of a fit that are computed.
#[extendr]
fn core_fit(data: Robj, estimator: Robj, runner: Robj) -> Robj {
    guard(|| {
        let (data, estimator) = (Record::new(&data)?, convert::estimator(&estimator)?);
        let (data, estimator) = (convert::data(&data)?, &*estimator);
        let cost = data.cost() + estimator.cost(data.scores.len());
        let fit = run(&runner, cost, |context| Fit::new(&data, estimator, context))?;
        let mut columns = [(); 3].map(|()| convert::vector(SEXPTYPE::REALSXP, fit.points()));
        let slices = columns
            .each_mut()
            .map(|c| c.as_real_slice_mut().unwrap_or_default());
        run(&runner, 2.0 * fit.points() as f64, |context| {
            fit.write(&data, slices, context)
        })?;
        let [specificities, sensitivities, mut thresholds] = columns;
        if fit.lacks_thresholds() {
            let cuts = thresholds
                .as_real_slice_mut()
                .unwrap_or_default()
                .iter_mut();
            cuts.filter(|cut| cut.is_nan())
                .for_each(|cut| *cut = f64::na());
        }
        Ok(named([
            ("sensitivities", sensitivities),
            ("specificities", specificities),
            ("thresholds", thresholds),
            ("auc", doubles(&[fit.auc])),
            ("empirical", convert::from_placements(&fit.placements)),
            (
                "model",
                fit.smooth().map_or(().into(), convert::from_smooth),
            ),
        ]))
    })
}

#[extendr]
fn core_is_concave(estimator: Robj) -> Robj {
    guard(|| Ok(convert::estimator(&estimator)?.is_concave()))
}

// The values of indices that need no thresholds.
#[extendr]
fn core_values(fit: Robj, queries: Robj) -> Robj {
    guard(|| {
        let fit = Stored::new(&fit)?;
        let reader = Reader::new(fit.curve()?, None);
        let indices = convert::indices(&queries)?;
        Ok(indices
            .iter()
            .map(|index| reader.value(index))
            .collect::<Vec<f64>>())
    })
}

#[extendr]
fn core_points(fit: Robj, query: Robj, runner: Robj) -> Robj {
    guard(|| {
        let (fit, query) = (Stored::new(&fit)?, Record::new(&query)?);
        let (fit, locators) = (fit.kept()?, convert::locators(&query)?);
        let attainable = query.flag("attainable")?;
        let points = run(&runner, fit.cost(locators.len()), |context| {
            fit.points(&locators, attainable, context)
        })?;
        let column = |value: fn(&(Point, f64)) -> f64| convert::numbers(points.iter().map(value));
        Ok(named([
            ("threshold", column(|point| point.1)?),
            ("specificity", column(|point| point.0.specificity)?),
            ("sensitivity", column(|point| point.0.sensitivity)?),
        ]))
    })
}

// For each threshold, the controls and then the cases that it calls negative.
#[extendr]
fn core_negatives(data: Robj, thresholds: Robj, runner: Robj) -> Robj {
    guard(|| {
        let data = Record::new(&data)?;
        let (data, thresholds) = (convert::data(&data)?, numbers(&thresholds)?);
        let counts = run(&runner, 0.2 * data.cost(), |context| {
            data.negatives(thresholds, context)
        })?;
        Ok(counts.into_flattened())
    })
}

#[extendr]
fn core_slopes(fit: Robj, scores: Robj, runner: Robj) -> Robj {
    guard(|| {
        let fit = Stored::new(&fit)?;
        let (fit, scores) = (fit.kept()?, numbers(&scores)?);
        let slopes = run(&runner, fit.data.cost(), |context| {
            fit.slopes(scores, context)
        })?;
        convert::numbers(slopes.into_iter())
    })
}

// Both groups' densities, on the model's working scale.
#[extendr]
fn core_densities(model: Robj, scores: Robj) -> Robj {
    guard(|| {
        let (smooth, scores) = (convert::smooth(&Record::new(&model)?)?, numbers(&scores)?);
        let [controls, cases] = [smooth.controls, smooth.cases].map(|group| {
            scores
                .iter()
                .map(|&x| group.density(x))
                .collect::<Vec<f64>>()
        });
        Ok(list!(controls = controls, cases = cases))
    })
}

extendr_module! {
    mod curves;
    fn core_cores;
    fn core_encode;
    fn core_recode;
    fn core_fit;
    fn core_is_concave;
    fn core_values;
    fn core_points;
    fn core_negatives;
    fn core_slopes;
    fn core_densities;
}
