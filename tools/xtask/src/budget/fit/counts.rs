//! Reads the file of `hadal profile --counts`: a row for each zone of each frame.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};

pub struct Zone {
    pub name: String,
    /// By the run's method.
    pub ms: f64,
    /// The amount of each kind that it has, by that kind's column.
    pub work: Vec<(usize, f64)>,
}

/// Gives `take` each frame's index and zones, and then gives the names of the kinds.
pub fn read(path: &Path, mut take: impl FnMut(usize, &[Zone])) -> Result<Vec<String>> {
    let mut lines = BufReader::new(File::open(path)?).lines();
    let header = lines.next().context("the counts are empty")??;
    let (mut frame, mut zones) = (0, Vec::new());
    for line in lines {
        let line = line?;
        let mut cells = line.split(',');
        let mut next = || cells.next().context("a row of the counts is cut short");
        let (index, name, ms) = (next()?.parse()?, next()?.into(), next()?.parse()?);
        if index != frame {
            take(std::mem::replace(&mut frame, index), &std::mem::take(&mut zones));
        }
        let amounts = cells.enumerate().filter(|(_, cell)| !cell.is_empty());
        let work = amounts.map(|(kind, cell)| Ok((kind, cell.parse()?))).collect::<Result<_>>()?;
        zones.push(Zone { name, ms, work });
    }
    take(frame, &zones);
    Ok(header.split(',').skip(3).map(String::from).collect())
}
