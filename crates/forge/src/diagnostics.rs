//! Mistakes in source files, each with its file, line and cause. Compiling goes on after one, so
//! that all are reported together.

use std::fmt;
use std::sync::Arc;

/// More than this many are counted but not kept, so a file of rubbish costs little.
const MAX_KEPT: usize = 200;

/// Where in the sources something stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Place {
    /// The file's path as the user knows it.
    pub file: Arc<str>,
    /// Counted from 1; 0 for the file as a whole.
    pub line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

/// Whether a diagnostic stops the pack from being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// It does not.
    Warning,
    /// It does.
    Error,
}

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// Where it is.
    pub place: Place,
    /// What is wrong, and if possible how to mend it.
    pub cause: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        // Causes quote the user's text, which must not drive the terminal.
        let line = format!("{}: {severity}: {}", self.place, self.cause);
        f.write_str(&line.replace(char::is_control, " "))
    }
}

/// Every mistake found so far, in order of file and line. Displays one to a line.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    dropped: usize,
    errors: usize,
}

impl Diagnostics {
    fn add(&mut self, severity: Severity, place: &Place, cause: String) {
        let diagnostic = Diagnostic { severity, place: place.clone(), cause };
        // An inherited field is read once per heir, but is one mistake.
        if self.kept.contains(&diagnostic) {
            return;
        }
        let room = if severity == Severity::Error { MAX_KEPT } else { MAX_KEPT / 2 };
        if self.kept.len() < room {
            let at = self.kept.partition_point(|other| other.place <= *place);
            self.kept.insert(at, diagnostic);
        } else {
            self.dropped += 1;
        }
    }

    /// Reports a mistake that stops the pack from being made.
    #[doc(hidden)]
    pub fn error(&mut self, place: &Place, cause: impl Into<String>) {
        self.errors += 1;
        self.add(Severity::Error, place, cause.into());
    }

    /// Reports something that was probably not meant.
    pub(crate) fn warning(&mut self, place: &Place, cause: impl Into<String>) {
        self.add(Severity::Warning, place, cause.into());
    }

    /// Reports that there is no `kind` called `name`, and suggests the nearest of `known`.
    pub(crate) fn unknown<'a>(
        &mut self,
        place: &Place,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        let worth_a_search = !self.is_full();
        self.error(
            place,
            unknown_name(kind, name, known.into_iter().take_while(|_| worth_a_search)),
        );
    }

    /// Whether so many mistakes have been found that no more are kept.
    pub(crate) fn is_full(&self) -> bool {
        self.kept.len() >= MAX_KEPT
    }

    /// Whether any error has been reported.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The errors and warnings.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.kept.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<String> = self.kept.iter().map(ToString::to_string).collect();
        if self.dropped > 0 {
            lines.push(format!("and {} more", self.dropped));
        }
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// Says that there is no `kind` called `name`, and suggests the nearest of `known`.
pub(crate) fn unknown_name<'a>(
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> String {
    let name: String = name.chars().take(80).collect();
    let hint = nearest(&name, known).map(|near| format!("; the nearest is `{near}`"));
    format!("unknown {kind} `{name}`{}", hint.unwrap_or_default())
}

/// The one of `known` that is spelt most like `name`.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase());
    let scored = known.into_iter().map(|other| (likeness(other), other));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}
