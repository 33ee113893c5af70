//! `frames.csv`: a row for each frame, written as it is made.

use std::io::{self, Write};

use crate::Report;

impl Report {
    /// A header, and a row for each frame.
    pub fn csv(&self) -> String {
        crate::in_memory(|out| self.write_csv(out))
    }

    /// As [`Report::csv`], a row at a time. `out` should be buffered.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { run, summary, explanation, times_ms, .. } = self;
        let mut header = Vec::from(["frame", "run", "modelled", "frame_ms"].map(String::from));
        if run.model.is_some() {
            let names = ["fast_ms", "instructions", "l1_misses", "memory_reads", "l1_bytes"];
            header.extend(names.map(String::from));
        }
        header.extend(run.zones.iter().map(|zone| cell(&format!("{zone}_ms"))));
        header.extend(summary.counters.iter().map(|counter| cell(&counter.name)));
        header.push("method".into());
        header.extend(summary.off_cpu.is_some().then(|| "off_cpu_ms".into()));
        let has_culprits = !explanation.charges.is_empty();
        header.extend(has_culprits.then(|| "culprit,culprit_ms".into()));
        writeln!(out, "{}", header.join(","))?;

        let causes = explanation.causes.iter().map(|it| cell(&format!("{} {}", it.kind, it.name)));
        let (name, causes) = (cell(&run.name), Vec::from_iter(causes));
        for (frame, ms) in times_ms.iter().enumerate() {
            write!(out, "{frame},{name},{},{ms:.4}", summary.modelled)?;
            if let Some(model) = &run.model {
                let counts = model.frames[frame].iter().sum();
                write!(out, ",{:.4}", model.target.time(&counts).fast_ms)?;
                for n in
                    [counts.instructions, counts.l1_misses(), counts.memory_reads, counts.l1_bytes]
                {
                    write!(out, ",{n}")?;
                }
            }
            for zone in 0..run.zones.len() {
                write!(out, ",{:.4}", run.zone_ms(frame, zone))?;
            }
            for value in &run.samples[frame].counters[..run.counters.len()] {
                write!(out, ",{value}")?;
            }
            write!(out, ",{}", summary.method.name())?;
            if summary.off_cpu.is_some() {
                write!(out, ",{:.4}", run.off_cpu_ms(frame))?;
            }
            match explanation.charges_of(frame).next() {
                Some(it) => writeln!(out, ",{},{:.4}", causes[it.cause as usize], it.ms)?,
                None => writeln!(out, "{}", if has_culprits { ",," } else { "" })?,
            }
        }
        Ok(())
    }
}

/// Text as a CSV cell that no spreadsheet takes for a formula.
fn cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
