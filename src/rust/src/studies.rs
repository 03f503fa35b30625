//! Screening and Monte Carlo studies.

use concaveroc_core::estimator::{Estimator, Settings};
use concaveroc_core::screen::{Screen, COLUMNS};
use concaveroc_core::study::{Batch, Population, Replicates, Source};
use concaveroc_core::Error;
use extendr_api::prelude::*;

use crate::boundary::{guard, run};
use crate::convert;
use crate::record::Record;

// `markers` is a list of double vectors, each holding one or more whole columns.
#[extendr]
fn core_screen(markers: Robj, subjects: Robj, request: Robj, runner: Robj) -> Robj {
    guard(|| {
        let (markers, request) = (Record::new(&markers)?, Record::new(&request)?);
        let subjects = Record::new(&subjects)?;
        let rows = subjects.get("groups")?.len();
        let columns = markers.values().filter_map(Robj::as_real_slice);
        let columns: Vec<&[f64]> = columns
            .flat_map(|values| values.chunks_exact(rows))
            .collect();
        let first = columns.first().ok_or_else(|| Error::invalid("markers"))?;
        let subjects = convert::subjects(&subjects, first)?;
        let estimator = convert::estimator(request.get("estimator")?)?;
        let screen = Screen {
            estimator: &*estimator,
            choose_direction: request.flag("choose_direction")?,
            sensitivity: request.number("sensitivity")?,
            level: request.number("level")?,
        };
        let cost = columns.len() as f64 * screen.cost(&subjects);
        let table = run(&runner, cost, |context| {
            screen.run(&columns, &subjects, context)
        })?;
        let column = |(i, name)| (name, Robj::from(table.column(i).collect::<Vec<f64>>()));
        Ok(List::from_pairs(
            COLUMNS
                .into_iter()
                .enumerate()
                .map(column)
                .collect::<Vec<_>>(),
        ))
    })
}

fn replicates(batch: &Record) -> concaveroc_core::Result<Replicates> {
    Ok(Replicates {
        seed: convert::seed(batch)?.branch(batch.number("cell")? as usize),
        first: batch.number("first")? as usize,
        count: batch.number("count")? as usize,
        sizes: batch.array("sizes")?.map(|size| size as usize),
    })
}

fn population(record: &Record) -> concaveroc_core::Result<Population> {
    let parameters = record.numbers("parameters")?;
    match record.text("family")? {
        "mixture" => {
            let components = Record::each(record.get("components")?)?;
            let components: concaveroc_core::Result<_> =
                components.iter().map(population).collect();
            Ok(Population::mixture(components?, parameters))
        }
        family => Population::new(family, parameters),
    }
}

#[extendr]
fn core_uniforms(batch: Robj, cases: Robj) -> Robj {
    guard(|| {
        replicates(&Record::new(&batch)?)?.uniforms(usize::from(cases.as_bool() == Some(true)))
    })
}

#[extendr]
fn core_batch(batch: Robj, runner: Robj) -> Robj {
    guard(|| {
        let record = Record::new(&batch)?;
        let source = |group: &str| match record.numbers(group) {
            Ok(scores) => Ok(Source::Supplied(scores)),
            Err(_) => population(&record.record(group)?).map(Source::Drawn),
        };
        let estimators = convert::estimators(record.get("estimators")?)?;
        let estimators: Vec<&dyn Estimator> = estimators.iter().map(Box::as_ref).collect();
        let batch = Batch {
            replicates: replicates(&record)?,
            sources: [source("controls")?, source("cases")?],
            alternate_labels: record.flag("alternate_labels")?,
            estimators: &estimators,
            indices: &convert::indices(record.get("queries")?)?,
            intervals: record
                .optional("intervals")
                .map(convert::intervals)
                .transpose()?,
        };
        let cost = batch.replicates.count as f64 * batch.cost();
        run(&runner, cost, |context| batch.run(context)).map(convert::from_draws)
    })
}

extendr_module! {
    mod studies;
    fn core_screen;
    fn core_uniforms;
    fn core_batch;
}
