//! A chart's geometry, for the template to draw. Positions are in percent of the plot, so the page
//! can stretch it to any width while its text keeps its size.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{Mark, MarkKind};

/// Paths are in a square of this many units.
const GRID: f64 = 1000.0;

#[derive(Debug, Serialize)]
pub struct Axis {
    title: String,
    /// Each label, with its percentage of the way along.
    ticks: Vec<(String, f64)>,
    #[serde(skip)]
    end: f64,
}

impl Axis {
    /// From zero to the first round number at or after `most`.
    pub fn up_to(title: &str, most: f64) -> Self {
        let most = if most > 0.0 { most } else { 1.0 };
        let step = round_step(most);
        Self::marked(title, (most / step).ceil() * step, step)
    }

    /// From zero to exactly `end`, marked at whole numbers.
    pub fn counting(title: &str, end: f64) -> Self {
        Self::marked(title, end.max(1.0), round_step(end.max(5.0)))
    }

    fn marked(title: &str, end: f64, step: f64) -> Self {
        let digits = (-step.log10().floor()).max(0.0) as usize;
        let values = (0..=(end / step + 1e-6) as u32).map(|n| f64::from(n) * step);
        let ticks = values.map(|v| (format!("{v:.digits$}"), percent(v / end))).collect();
        Self { title: title.to_owned(), ticks, end }
    }

    pub fn end(&self) -> f64 {
        self.end
    }
}

/// 1, 2 or 5 times a power of ten, such that at most five steps reach `most`.
fn round_step(most: f64) -> f64 {
    let power = 10_f64.powf((most / 5.0).log10().floor());
    [1.0, 2.0, 5.0].map(|n| n * power).into_iter().find(|n| n * 5.0 >= most).unwrap_or(10.0 * power)
}

fn percent(fraction: f64) -> f64 {
    (fraction * 1e4).round() / 100.0
}

#[derive(Debug, Serialize)]
struct Series {
    name: String,
    shape: &'static str,
    /// A class of the style sheet.
    colour: String,
    path: String,
}

#[derive(Debug, Serialize)]
pub struct Chart {
    title: String,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    /// A labelled level, with its percentage of the way up.
    limit: Option<(String, f64)>,
    /// Each one's kind, its percentage of the way along, and its label.
    marks: Vec<(MarkKind, f64, String)>,
}

impl Chart {
    pub fn new(title: &str, x: Axis, y: Axis) -> Self {
        Self { title: title.to_owned(), x, y, series: Vec::new(), limit: None, marks: Vec::new() }
    }

    pub fn limit(&mut self, label: String, level: f64) {
        self.limit = (level <= self.y.end).then(|| (label, percent(level / self.y.end)));
    }

    /// Marks of a kind that would cover each other are drawn once, which bounds the page's size.
    pub fn marks(&mut self, marks: &[Mark]) {
        let mut places = BTreeSet::new();
        for Mark { frame, kind, label } in marks {
            let along = *frame as f64 / self.x.end;
            if along <= 1.0 && places.insert((*kind as u8, (along * 200.0) as u32)) {
                self.marks.push((*kind, percent(along), label.clone()));
            }
        }
    }

    fn place(&self, (x, y): (f64, f64)) -> (i32, i32) {
        ((x / self.x.end * GRID).round() as i32, (GRID - y / self.y.end * GRID).round() as i32)
    }

    fn outline(&self, points: &[(f64, f64)]) -> String {
        let mut places: Vec<_> = points.iter().map(|&point| self.place(point)).collect();
        places.dedup();
        places.iter().map(|(x, y)| format!("{x} {y} ")).collect()
    }

    fn add(&mut self, name: &str, shape: &'static str, colour: &str, path: String) {
        self.series.push(Series { name: name.to_owned(), shape, colour: colour.to_owned(), path });
    }

    pub fn line(&mut self, name: &str, colour: &str, points: &[(f64, f64)]) {
        self.add(name, "line", colour, format!("M{}", self.outline(points)));
    }

    /// Fills from `points` down to zero.
    pub fn area(&mut self, name: &str, colour: &str, points: &[(f64, f64)]) {
        let left = points.first().map_or(0, |&point| self.place(point).0);
        self.add(name, "area", colour, format!("M{left} {GRID} {}V{GRID}z", self.outline(points)));
    }

    pub fn dots(&mut self, name: &str, colour: &str, points: impl Iterator<Item = (f64, f64)>) {
        // Dots that would cover each other are drawn once, which bounds the page's size.
        let coarse = |(x, y): (i32, i32)| ((x + 2) / 5 * 5, (y + 2) / 5 * 5);
        let places: BTreeSet<_> = points.map(|point| coarse(self.place(point))).collect();
        self.add(
            name,
            "dots",
            colour,
            places.iter().map(|(x, y)| format!("M{x} {y}h.01")).collect(),
        );
    }

    /// Bars of equal width across the whole axis. One that is not zero is always tall enough to see.
    pub fn bars(&mut self, name: &str, colour: &str, heights: &[f64]) {
        let width = GRID / heights.len() as f64;
        let bar = |(index, &height): (usize, &f64)| {
            let top = self.place((0.0, height)).1.min(GRID as i32 - 12);
            format!("M{:.1} {GRID}V{top}h{:.1}V{GRID}z", index as f64 * width, width * 0.88)
        };
        let path =
            heights.iter().enumerate().filter(|(_, height)| **height > 0.0).map(bar).collect();
        self.add(name, "area", colour, path);
    }
}
