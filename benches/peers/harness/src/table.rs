//! Markdown, ready to paste into `docs/speed.md`.

use std::fmt;

/// A table whose first column names its rows.
#[derive(Clone, Debug)]
pub struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    /// Only the headings so far.
    pub fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        Self { rows: vec![headings.into_iter().map(str::to_owned).collect()] }
    }

    /// Adds a row.
    pub fn row(&mut self, name: impl ToString, cells: impl IntoIterator<Item = String>) {
        self.rows.push([name.to_string()].into_iter().chain(cells).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<usize> = (0..self.rows[0].len()).filter_map(width).collect();
        for (index, row) in self.rows.iter().enumerate() {
            for (cell, width) in row.iter().zip(&widths) {
                write!(f, "| {cell:width$} ")?;
            }
            writeln!(f, "|")?;
            if index == 0 {
                widths.iter().try_for_each(|width| write!(f, "|{}", "-".repeat(width + 2)))?;
                writeln!(f, "|")?;
            }
        }
        Ok(())
    }
}

/// `value` to three figures, or whole if it has more.
pub fn figure(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => thousands(value.round() as u64),
    }
}

/// `whole`, with commas.
pub fn thousands(whole: u64) -> String {
    match whole {
        ..1000 => whole.to_string(),
        _ => format!("{},{:03}", thousands(whole / 1000), whole % 1000),
    }
}

/// Prints a list item that says whether `measured` meets the goal `what`.
pub fn goal(what: &str, measured: f64, is_met: impl Fn(f64) -> bool) {
    let verdict = if is_met(measured) { "met" } else { "**missed**" };
    println!("- {what}: {verdict}, at {}.", figure(measured));
}
