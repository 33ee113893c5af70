//! Fills the templates. The page loads nothing and can be read with scripts off; every value is escaped.

use std::collections::BTreeMap;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};

use crate::plots::{self, Plots};
use crate::{GROWTH_LIMIT_PERCENT, Report, explorer, moments, picture, trace};

macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../templates/", $name)))),*] };
}

const TEMPLATES: &[(&str, &str)] = &templates![
    "page.html",
    "frames.html",
    "explorer.html",
    "worst.html",
    "zones.html",
    "baseline.html",
    "spawning.html",
    "memory.html",
    "method.html",
    "chart.html",
    "frames.svg",
    "page.css",
    "explorer.css",
    "chart.css"
];

/// The explorer's files share one scope, in this order.
const SCRIPT: &str = concat!(
    include_str!("../templates/explorer/run.js"),
    include_str!("../templates/explorer/dom.js"),
    include_str!("../templates/explorer/timeline.js"),
    include_str!("../templates/explorer/gestures.js"),
    include_str!("../templates/explorer/inspector.js"),
    include_str!("../templates/explorer/main.js"),
);
const UPLOT_SCRIPT: &str = include_str!("../vendor/uplot/uPlot.iife.min.js");
const UPLOT_STYLE: &str = include_str!("../vendor/uplot/uPlot.min.css");
const UPLOT_LICENCE: &str = include_str!("../vendor/uplot/LICENSE");

impl Report {
    /// The whole report as one page that works offline.
    pub fn html(&self) -> Result<String> {
        let summary = &self.summary;
        let given = [summary.median_frame, summary.worst_frame].into_iter().zip(&self.screenshots);
        let given = given.filter_map(|(frame, png)| Some((frame, png.as_ref()?)));
        let pictures =
            self.explanation.pictures.iter().map(|(&frame, png)| (frame, png)).chain(given);
        // Base64 has no character that is special in a quoted attribute.
        let encode = |(frame, png): (usize, &Vec<u8>)| {
            let small = picture::indexed(png);
            (frame, Value::from_safe_string(BASE64_STANDARD.encode(small.as_ref().unwrap_or(png))))
        };
        let verbatim = |text: &str| Value::from_safe_string(text.to_owned());
        let values = context! {
            run => summary,
            origin => summary.origin(),
            unit => summary.unit(),
            losses => self.losses(),
            worst_culprit => self.worst_culprit(),
            culprits => Vec::from_iter(self.explanation.culprits(summary.worst_frame)),
            spawn_cost => summary.spawn_cost.as_ref().map(|cost| cost.describe()),
            marks => self.explanation.marks,
            pictures => BTreeMap::from_iter(BTreeMap::from_iter(pictures).into_iter().map(encode)),
            plots => Plots::new(self),
            apart_frames => moments::apart_frames(summary.frames),
            growth_limit => GROWTH_LIMIT_PERCENT,
            trace_frames => trace::MAX_FRAMES,
            data => Value::from_safe_string(explorer::data(self)?),
            script => verbatim(SCRIPT),
            uplot => context! {
                script => verbatim(UPLOT_SCRIPT),
                style => verbatim(UPLOT_STYLE),
                licence => UPLOT_LICENCE,
            },
        };
        render("page.html", values)
    }

    /// The frame times against the budget, as an SVG file.
    pub fn main_chart(&self) -> Result<String> {
        let chart = plots::frames(self);
        render(
            "frames.svg",
            context! { run => self.summary, origin => self.summary.origin(), chart },
        )
    }
}

fn render(name: &str, values: Value) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_keep_trailing_newline(true);
    environment.add_filter("number", number);
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    let text = environment.get_template(name)?.render(values)?;
    // XML has no way to write these, and a name may hold them.
    Ok(text.replace(|c: char| c.is_control() && c != '\n' && c != '\r', "\u{fffd}"))
}

/// `value` with `digits` after the point, and commas between thousands.
pub fn number(value: f64, digits: Option<usize>) -> String {
    let mut text = format!("{value:.*}", digits.unwrap_or(0));
    let first_digit = usize::from(text.starts_with('-'));
    let mut at = text.find('.').unwrap_or(text.len());
    while at > first_digit + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}
