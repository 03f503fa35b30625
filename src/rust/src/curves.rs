//! Reading outcomes, fitting curves and reading them.

use concaveroc_core::curve::{Curve, Point, Position};
use concaveroc_core::estimator::Settings;
use concaveroc_core::fit::Fit;
use concaveroc_core::index::{Locator, Reader};
use concaveroc_core::sample::{outcome, Sample};
use concaveroc_core::{runner, Error};
use extendr_api::prelude::*;

use crate::boundary::{guard, run};
use crate::convert::{self, Stored};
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

// Each row's code and each value's first row and count, or NULL if there are too many values.
#[extendr]
fn core_encode(column: Robj) -> Robj {
    guard(|| {
        let mut codes = Robj::from(Raw::new(column.len()));
        let out = codes.as_raw_slice_mut().unwrap_or_default();
        let found = if let Some(column) = column.as_real_slice() {
            outcome::encode(column, f64::to_bits, out)
        } else if let Some(column) = column.as_integer_slice() {
            outcome::encode(column, |value| value as u64, out)
        } else {
            let column = column
                .as_logical_slice()
                .ok_or_else(|| Error::invalid("column"))?;
            outcome::encode(column, |value| value.0 as u64, out)
        };
        Ok(found.map_or(().into(), |found| {
            let (first, count): (Vec<f64>, Vec<f64>) = found
                .iter()
                .map(|&(row, count)| (row as f64 + 1.0, count as f64))
                .unzip();
            Robj::from(list!(codes = codes, first = first, count = count))
        }))
    })
}

#[extendr]
fn core_recode(codes: Robj, groups: Robj) -> Robj {
    guard(|| {
        let mut out = Robj::from(Raw::new(codes.len()));
        let [codes, groups] = [&codes, &groups].map(|raw| raw.as_raw_slice().unwrap_or_default());
        outcome::recode(codes, groups, out.as_raw_slice_mut().unwrap_or_default());
        Ok(out)
    })
}

#[extendr]
fn core_fit(data: Robj, estimator: Robj, control: Robj) -> Robj {
    guard(|| {
        let (data, estimator) = (Record::new(&data)?, convert::estimator(&estimator)?);
        let (data, estimator) = (convert::data(&data)?, &*estimator);
        let cost = data.cost() + estimator.cost(data.scores.len());
        let fit = run(&control, cost, |context| {
            Fit::new(&data, estimator, context)
        })?;
        let mut columns = [(); 3].map(|()| convert::doubles(fit.points()));
        let slices = columns
            .each_mut()
            .map(|c| c.as_real_slice_mut().unwrap_or_default());
        run(&control, 2.0 * fit.points() as f64, |context| {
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
        Ok(list!(
            sensitivities = sensitivities,
            specificities = specificities,
            thresholds = thresholds,
            auc = fit.auc,
            empirical = convert::from_placements(&fit.placements),
            model = fit
                .smooth()
                .map_or(Robj::from(()), |s| convert::from_smooth(s).into())
        ))
    })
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

// A line gives each point's vertex, where R finds its threshold, and a smooth curve the threshold.
#[extendr]
fn core_points(fit: Robj, query: Robj, control: Robj) -> Robj {
    guard(|| {
        let (fit, query) = (Stored::new(&fit)?, Record::new(&query)?);
        let (curve, locators) = (fit.curve()?, convert::locators(&query)?);
        let attainable = query.flag("attainable")?;
        let data = fit.fields.record("data")?;
        let data = convert::data(&data)?;
        let needs_sample = fit
            .smooth
            .as_ref()
            .is_some_and(|smooth| smooth.scale.needs_sample());
        let cost = if needs_sample { data.cost() } else { 0.0 };
        let (points, places): (Vec<Point>, Vec<f64>) = run(&control, cost, |context| {
            let sample = needs_sample
                .then(|| Sample::new(&data, context))
                .transpose()?;
            let reader = Reader::new(curve, sample.as_ref());
            let mut points = Vec::new();
            for &locator in &locators {
                match (locator, curve) {
                    (Locator::Best(criterion), _) => points.extend(curve.best(criterion)),
                    (Locator::Rate(axis, rate), Curve::Line(line)) if attainable => {
                        points.push(line.attaining(axis, rate));
                    }
                    _ => points.push(reader.point(locator)),
                }
            }
            let vertex = |point: &Point| match point.position {
                Position::Vertex(vertex) => vertex as f64 + 1.0,
                _ => f64::NAN,
            };
            let places = match curve {
                Curve::Line(_) => points.iter().map(vertex).collect(),
                Curve::Smooth(_) => reader
                    .thresholds(&points)
                    .iter()
                    .map(|&t| data.orient(t))
                    .collect(),
            };
            Ok((points, places))
        })?;
        Ok(list!(
            threshold = places,
            specificity = points.iter().map(|p| p.specificity).collect::<Vec<f64>>(),
            sensitivity = points.iter().map(|p| p.sensitivity).collect::<Vec<f64>>()
        ))
    })
}

// For each threshold, the controls and then the cases that it calls negative.
#[extendr]
fn core_negatives(data: Robj, thresholds: Robj, control: Robj) -> Robj {
    guard(|| {
        let data = Record::new(&data)?;
        let (data, thresholds) = (convert::data(&data)?, numbers(&thresholds)?);
        let counts = run(&control, 0.2 * data.cost(), |context| {
            data.negatives(thresholds, context)
        })?;
        Ok(counts.into_flattened())
    })
}

#[extendr]
fn core_slopes(fit: Robj, scores: Robj, control: Robj) -> Robj {
    guard(|| {
        let fit = Stored::new(&fit)?;
        let data = fit.fields.record("data")?;
        let (data, scores) = (convert::data(&data)?, numbers(&scores)?);
        let ranks = run(&control, data.cost(), |context| {
            data.mid_ranks(scores, context)
        })?;
        let curve = fit.curve()?;
        Ok(ranks
            .iter()
            .map(|&rank| curve.slope(fit.sizes, rank))
            .collect::<Vec<f64>>())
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
    fn core_values;
    fn core_points;
    fn core_negatives;
    fn core_slopes;
    fn core_densities;
}
