//! Fills the templates. The page has no script and loads nothing; every value is escaped.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};

use crate::plots::{self, Plots};
use crate::{GROWTH_LIMIT_PERCENT, Report};

macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../templates/", $name)))),*] };
}

const TEMPLATES: &[(&str, &str)] = &templates![
    "page.html",
    "frames.html",
    "spawning.html",
    "memory.html",
    "method.html",
    "chart.html",
    "frames.svg",
    "page.css",
    "chart.css"
];

impl Report {
    /// The whole report as one page that works offline.
    pub fn html(&self) -> Result<String> {
        // Base64 has no character that is special in a quoted attribute.
        let encode = |png| Value::from_safe_string(BASE64_STANDARD.encode(png));
        let screenshots = self.screenshots.each_ref().map(|png| png.as_ref().map(encode));
        let (plots, growth_limit) = (Plots::new(self), GROWTH_LIMIT_PERCENT);
        render("page.html", context! { run => self.summary, plots, screenshots, growth_limit })
    }

    /// The frame times against the budget, as an SVG file.
    pub fn main_chart(&self) -> Result<String> {
        let chart = plots::frames(self, &self.run.frames_ms());
        render("frames.svg", context! { run => self.summary, chart })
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
fn number(value: f64, digits: Option<usize>) -> String {
    let mut text = format!("{value:.*}", digits.unwrap_or(0));
    let first_digit = usize::from(text.starts_with('-'));
    let mut at = text.find('.').unwrap_or(text.len());
    while at > first_digit + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}
