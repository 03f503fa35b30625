//! R's lists as the core's types, and back.

use concaveroc_core::curve::{Axis, Criterion, Curve, Distribution, Line, Scale, Smooth, Spline};
use concaveroc_core::estimator::{by_name, Estimator, Settings};
use concaveroc_core::index::{Index, Locator};
use concaveroc_core::inference::{Intervals, Method};
use concaveroc_core::kept::Kept;
use concaveroc_core::memory::prefer_huge_pages;
use concaveroc_core::random::Seed;
use concaveroc_core::resample::{Draws, Plan};
use concaveroc_core::sample::{Data, Lattice, Placements};
use concaveroc_core::{Error, Result};
use extendr_api::prelude::{list, CanBeNA, List, Rinternals, Robj};
use extendr_ffi::SEXPTYPE;

use crate::record::Record;

/// A new vector whose contents are yet to be written.
pub fn vector(kind: SEXPTYPE, len: usize) -> Robj {
    let mut vector = Robj::alloc_vector(kind, len);
    prefer_huge_pages(vector.as_real_slice_mut().unwrap_or_default());
    vector
}

pub fn doubles(values: &[f64]) -> Robj {
    let mut vector = vector(SEXPTYPE::REALSXP, values.len());
    vector
        .as_real_slice_mut()
        .unwrap_or_default()
        .copy_from_slice(values);
    vector
}

/// A vector of the values. The core marks what does not exist with NaN, and R users expect NA.
pub fn numbers(values: impl ExactSizeIterator<Item = f64>) -> Result<Robj> {
    let mut vector = vector(SEXPTYPE::REALSXP, values.len());
    let slots = vector.as_real_slice_mut().unwrap_or_default();
    for (slot, value) in slots.iter_mut().zip(values) {
        *slot = if value.is_nan() { f64::na() } else { value };
    }
    Ok(vector)
}

pub fn named<const N: usize>(fields: [(&str, Robj); N]) -> Robj {
    List::from_pairs(fields).into()
}

/// The rows of `data`, with other scores.
pub fn subjects<'a>(data: &'a Record, scores: &'a [f64]) -> Result<Data<'a>> {
    let rows = Data {
        scores,
        groups: data.read("groups", Robj::as_raw_slice)?,
        weights: data.optional("weights").and_then(Robj::as_real_slice),
        reversed: data.flag("reversed")?,
        lattice: data.array("lattice").ok().map(Lattice),
    };
    let len = scores.len();
    if rows.groups.len() != len || rows.weights.is_some_and(|weights| weights.len() != len) {
        return Err(Error::invalid("data"));
    }
    Ok(rows)
}

pub fn data(data: &Record) -> Result<Data<'_>> {
    subjects(data, data.numbers("scores")?)
}

pub fn estimator(settings: &Robj) -> Result<Box<dyn Estimator>> {
    by_name(&Record::new(settings)?)
}

pub fn estimators(list: &Robj) -> Result<Vec<Box<dyn Estimator>>> {
    Record::new(list)?.values().map(estimator).collect()
}

pub fn axis(name: &str) -> Result<Axis> {
    match name {
        "specificity" => Ok(Axis::Specificity),
        "sensitivity" => Ok(Axis::Sensitivity),
        other => Err(Error::invalid(other)),
    }
}

/// The points that a query's `input` and `at` pick. Its thresholds are already oriented.
pub fn locators(query: &Record) -> Result<Vec<Locator>> {
    let at = query.numbers("at")?.iter().copied();
    Ok(match query.text("input")? {
        "threshold" => at.map(Locator::Threshold).collect(),
        method @ ("youden" | "closest.topleft") => {
            let closest = method != "youden";
            at.map(|weight| Locator::Best(Criterion { closest, weight }))
                .collect()
        }
        name => {
            let axis = axis(name)?;
            at.map(|rate| Locator::Rate(axis, rate)).collect()
        }
    })
}

/// The indices of a list of queries, each of which names its `output`.
pub fn indices(queries: &Robj) -> Result<Vec<Index>> {
    let mut indices = Vec::new();
    for query in Record::each(queries)? {
        match query.text("output")? {
            "auc" => indices.push(Index::Auc),
            "partial_auc" => {
                let [low, high] = query.array("at")?;
                indices.push(Index::PartialAuc(axis(query.text("input")?)?, low, high));
            }
            "squared_error" => indices.push(Index::SquaredError(query.numbers("at")?.to_vec())),
            "threshold" => indices.extend(locators(&query)?.into_iter().map(Index::Threshold)),
            name => {
                let axis = axis(name)?;
                indices.extend(
                    locators(&query)?
                        .into_iter()
                        .map(|at| Index::Rate(at, axis)),
                );
            }
        }
    }
    Ok(indices)
}

/// A seed from two 32-bit halves.
pub fn seed(record: &Record) -> Result<Seed> {
    let [high, low] = record.array("seed")?;
    Ok(Seed((high as u64) << 32 | low as u64))
}

pub fn plan(plan: &Record) -> Result<Plan> {
    Ok(Plan {
        replicates: plan.number("replicates")? as usize,
        seed: seed(plan)?,
        stratified: plan.flag("stratified")?,
    })
}

pub fn intervals(request: &Robj) -> Result<Intervals> {
    let request = Record::new(request)?;
    Ok(Intervals {
        method: match request.text("method")? {
            "default" => Method::Default,
            "simultaneous" => Method::Simultaneous,
            "bootstrap" => Method::Bootstrap,
            "delong" => Method::DeLong,
            other => return Err(Error::invalid(other)),
        },
        level: request.number("level")?,
        plan: plan(&request)?,
    })
}

pub fn placements(placements: &Record) -> Result<Placements> {
    Ok(Placements {
        auc: placements.number("auc")?,
        variances: placements.array("variances")?,
        sizes: placements.array("sizes")?,
    })
}

pub fn from_placements(placements: &Placements) -> Robj {
    named([
        ("auc", doubles(&[placements.auc])),
        ("variances", doubles(&placements.variances)),
        ("sizes", doubles(&placements.sizes)),
    ])
}

pub fn from_draws(draws: Draws) -> List {
    list!(
        values = doubles(&draws.values),
        width = draws.width as f64,
        failed = draws.failed as f64,
        fell_back = draws.fell_back as f64
    )
}

fn distribution(group: &Record) -> Result<Distribution> {
    if let Ok([mean, sd]) = group.array("normal") {
        return Ok(Distribution::Normal { mean, sd });
    }
    let (breaks, coefficients) = (group.numbers("breaks")?, group.numbers("coefficients")?);
    Spline::from_parts(breaks, coefficients, group.flag("unbounded")?).map(Distribution::Spline)
}

fn from_distribution(distribution: &Distribution) -> List {
    match distribution {
        Distribution::Normal { mean, sd } => list!(normal = [*mean, *sd]),
        Distribution::Spline(spline) => {
            let (breaks, coefficients, unbounded) = spline.parts();
            list!(
                breaks = doubles(breaks),
                coefficients = doubles(coefficients),
                unbounded = unbounded
            )
        }
    }
}

pub fn smooth(model: &Record) -> Result<Smooth> {
    let scale = match model.text("scale")? {
        "none" => Scale::None,
        "normal_scores" => Scale::NormalScores,
        "ranks" => Scale::Ranks,
        _ => model
            .array("linear")
            .map(|[factor, shift]| Scale::Linear { factor, shift })?,
    };
    let (controls, cases) = (model.record("controls")?, model.record("cases")?);
    Ok(Smooth::new(
        distribution(&controls)?,
        distribution(&cases)?,
        scale,
    ))
}

pub fn from_smooth(smooth: &Smooth) -> Robj {
    let (scale, linear) = match smooth.scale {
        Scale::None => ("none", [1.0, 0.0]),
        Scale::NormalScores => ("normal_scores", [1.0, 0.0]),
        Scale::Ranks => ("ranks", [1.0, 0.0]),
        Scale::Linear { factor, shift } => ("linear", [factor, shift]),
    };
    let parts = smooth
        .parts
        .iter()
        .map(|(name, values)| (*name, Robj::from(&values[..])));
    list!(
        controls = from_distribution(&smooth.controls),
        cases = from_distribution(&smooth.cases),
        scale = scale,
        linear = linear,
        parts = List::from_pairs(parts.collect::<Vec<_>>()),
        fell_back = smooth.fell_back
    )
    .into()
}

/// A fit that R has kept.
pub struct Stored {
    fields: Record,
    data: Record,
    sizes: [f64; 2],
    smooth: Option<Smooth>,
}

impl Stored {
    pub fn new(fit: &Robj) -> Result<Self> {
        let fields = Record::new(fit)?;
        let model = fields.optional("model").map(Record::new).transpose()?;
        Ok(Self {
            sizes: fields.record("empirical")?.array("sizes")?,
            smooth: model.as_ref().map(smooth).transpose()?,
            data: fields.record("data")?,
            fields,
        })
    }

    pub fn kept(&self) -> Result<Kept<'_>> {
        Ok(Kept {
            curve: self.curve()?,
            thresholds: self.fields.numbers("thresholds")?,
            data: data(&self.data)?,
            sizes: self.sizes,
        })
    }

    pub fn curve(&self) -> Result<Curve<'_>> {
        if let Some(smooth) = &self.smooth {
            return Ok(Curve::Smooth(smooth));
        }
        let negatives = self.fields.numbers("specificities")?;
        let positives = self.fields.numbers("sensitivities")?;
        if negatives.len() != positives.len() || negatives.len() < 2 {
            return Err(Error::invalid("sensitivities"));
        }
        Ok(Curve::Line(Line {
            negatives,
            positives,
            masses: self.sizes,
        }))
    }
}
