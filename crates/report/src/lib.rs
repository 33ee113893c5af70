//! Frame-budget reports: a capture in; text, HTML, JSON, CSV and a trace out.
