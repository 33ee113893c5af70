//! Every frame of the run, packed for the page's script. `templates/explorer/run.js` unpacks it.
//!
//! A column has a whole number for each frame, and times are in microseconds. It is stored as the
//! changes from frame to frame, zigzag-coded in LEB128, deflated, in Base64.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde_json::json;

use crate::{CHARGES_PER_FRAME, Report};

#[derive(Serialize)]
struct Column {
    max: u32,
    /// Empty if every value is 0.
    packed: String,
}

impl Column {
    fn pack(frames: usize, value: impl Fn(usize) -> u32) -> Result<Self> {
        let (mut bytes, mut last, mut max) = (Vec::with_capacity(frames), 0, 0);
        for value in (0..frames).map(value) {
            let change = value.wrapping_sub(std::mem::replace(&mut last, value)).cast_signed();
            let mut code = ((change << 1) ^ (change >> 31)).cast_unsigned();
            while code >= 0x80 {
                bytes.push(code as u8 | 0x80);
                code >>= 7;
            }
            bytes.push(code as u8);
            max = max.max(value);
        }
        if max == 0 {
            return Ok(Self { max, packed: String::new() });
        }
        let mut deflater = ZlibEncoder::new(Vec::new(), Compression::new(2));
        deflater.write_all(&bytes)?;
        Ok(Self { max, packed: BASE64_STANDARD.encode(deflater.finish()?) })
    }
}

fn us(ms: f64) -> u32 {
    (ms * 1e3).round() as u32
}

/// JSON that can stand inside a `<script>`.
pub fn data(report: &Report) -> Result<String> {
    let Report { run, summary, explanation, times_ms, .. } = report;
    let pack = |value: &dyn Fn(usize) -> u32| Column::pack(summary.frames, value);
    let (mut zones, mut counters, mut charges) = (Vec::new(), Vec::new(), Vec::new());
    for (index, zone) in summary.zones.iter().enumerate() {
        zones.push(json!({
            "name": zone.name,
            "description": zone.description,
            "colour": zone.colour,
            "share": zone.share_percent,
            "us": pack(&|frame| us(run.zone_ms(frame, index)))?,
        }));
    }
    for (index, counter) in summary.counters.iter().enumerate() {
        counters.push(json!({
            "name": counter.name,
            "isLoss": summary.losses.iter().any(|loss| loss.counter == index),
            "values": pack(&|frame| run.samples[frame].counters[index])?,
        }));
    }
    for place in (0..CHARGES_PER_FRAME).filter(|_| !explanation.charges.is_empty()) {
        let charge = |frame| explanation.charges_of(frame).nth(place).unwrap_or_default();
        charges.push(json!({
            "cause": pack(&|frame| charge(frame).cause)?,
            "us": pack(&|frame| us(charge(frame).ms.into()))?,
        }));
    }
    let budget_us = (summary.budget_ms * 1e3) as u32;
    let data = json!({
        "frames": summary.frames,
        "unit": summary.unit(),
        "budgetMs": summary.budget_ms,
        "medianFrame": summary.median_frame,
        "worstFrame": summary.worst_frame,
        // Rounded away from the budget, so that the page and the verdict agree on which are late.
        "us": pack(&|frame| match times_ms[frame] {
            ms if ms > summary.budget_ms => us(ms).max(budget_us.saturating_add(1)),
            ms => us(ms).min(budget_us),
        })?,
        "offCpuUs": pack(&|frame| us(run.off_cpu_ms(frame)))?,
        "zones": zones,
        "counters": counters,
        "charges": charges,
        "causes": explanation.causes,
        "marks": explanation.marks,
    });
    Ok(data.to_string().replace('<', "\\u003c"))
}
