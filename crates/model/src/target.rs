//! A board described in a TOML file: its caches, and the price of each counted event at a fast
//! and a slow end. Both are estimates: hardware can pass either.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::clock::MILLICYCLES_PER_CYCLE;
use crate::{Counts, Hardware, Prices, Replacement, Shape};

const FORMAT_VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 65_536;

/// The machine that is modelled.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// The file format's version.
    pub version: u32,
    /// What reports call it.
    pub name: String,
    /// Where the figures come from. Reports print it.
    #[serde(default)]
    pub sources: String,
    /// The clock of the one core that is used.
    pub mhz: f64,
    /// The length of a line in every cache.
    pub line_bytes: u32,
    /// The instruction cache.
    pub l1_code: Shape,
    /// The data cache.
    pub l1_data: Shape,
    /// Which line leaves a full set of either. In L2 it is the least recently used.
    #[serde(default)]
    pub l1_replacement: Replacement,
    /// The shared cache. Without one, every L1 miss is an L2 miss too.
    pub l2: Option<Shape>,
    /// Optimistic prices. Loads and stores overlap with other instructions.
    pub fast: Bound,
    /// Pessimistic prices. They are all added up, and only a preload overlaps with anything.
    pub slow: Bound,
    /// Only for an [estimate](crate::PriceList).
    #[serde(default, skip_serializing)]
    pub prices: BTreeMap<String, f64>,
}

/// The prices at one end of the range.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Bound {
    /// For every instruction.
    pub cycles_per_instruction: f64,
    /// For each 8 bytes, or fewer, of a load or store.
    pub cycles_per_transfer: f64,
    /// More for a load or store that is unaligned.
    pub unaligned_cycles: f64,
    /// For an L1 miss of a fetch, a load or a store.
    pub l1_miss_cycles: f64,
    /// More if it misses L2 as well.
    pub l2_miss_ns: f64,
    /// The rate of writes to video memory, in millions of bytes a second.
    pub video_mb_per_s: f64,
}

/// A modelled time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Span {
    /// At the fast end.
    pub fast_ms: f64,
    /// At the slow end.
    pub slow_ms: f64,
}

pub(crate) fn read<T>(path: &Path, parse: fn(&str) -> Result<T>) -> Result<T> {
    let read = || {
        let mut text = String::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_string(&mut text)?;
        ensure!(text.len() as u64 <= MAX_FILE_BYTES, "it is larger than 64 KiB");
        parse(&text)
    };
    read().with_context(|| format!("cannot use the target {}", path.display()))
}

pub(crate) fn check_version(text: &str) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = toml::from_str(text)?;
    ensure!(version == FORMAT_VERSION, "its version is {version}, not {FORMAT_VERSION}");
    Ok(())
}

impl Target {
    /// Reads a target file of at most 64 KiB.
    pub fn load(path: &Path) -> Result<Self> {
        read(path, Self::parse)
    }

    /// Reads a target file's text.
    pub fn parse(text: &str) -> Result<Self> {
        check_version(text)?;
        let target: Self = toml::from_str(text)?;
        target.check()?;
        Ok(target)
    }

    fn check(&self) -> Result<()> {
        ensure!((1.0..=1e5).contains(&self.mhz), "`mhz` must be from 1 to 100000");
        let line = self.line_bytes;
        ensure!(
            line.is_power_of_two() && (4..=1024).contains(&line),
            "`line_bytes` must be a power of two from 4 to 1024"
        );
        let caches =
            [("l1_code", Some(self.l1_code)), ("l1_data", Some(self.l1_data)), ("l2", self.l2)];
        for (name, shape) in caches {
            ensure!(
                shape.is_none_or(|shape| shape.sets(line).is_some()),
                "`{name}` must have at most 65536 KiB, 1 to 64 ways and a power of two of sets"
            );
        }
        for (name, bound) in [("fast", self.fast), ("slow", self.slow)] {
            for (key, price, least) in [
                ("cycles_per_instruction", bound.cycles_per_instruction, 0.01),
                ("cycles_per_transfer", bound.cycles_per_transfer, 0.0),
                ("unaligned_cycles", bound.unaligned_cycles, 0.0),
                ("l1_miss_cycles", bound.l1_miss_cycles, 0.0),
                ("l2_miss_ns", bound.l2_miss_ns, 0.0),
                ("video_mb_per_s", bound.video_mb_per_s, 0.01),
            ] {
                let sane = (least..=1e6).contains(&price);
                ensure!(sane, "`{name}.{key}` must be from {least} to 1000000, not {price}");
            }
        }
        Ok(())
    }

    /// What a [`Machine`](crate::Machine) needs to know of it.
    pub fn hardware(&self) -> Hardware {
        let Self { line_bytes, l1_code, l1_data, l1_replacement, l2, .. } = *self;
        let millicycles = |cycles: f64| (cycles * MILLICYCLES_PER_CYCLE as f64).round() as u64;
        let [fast, slow] = [self.fast, self.slow].map(|bound| Prices {
            instruction: millicycles(bound.cycles_per_instruction),
            transfer: millicycles(bound.cycles_per_transfer),
            unaligned: millicycles(bound.unaligned_cycles),
            l1_miss: millicycles(bound.l1_miss_cycles),
            l2_miss: millicycles(bound.l2_miss_ns * self.mhz / 1e3),
            video_byte: millicycles(self.mhz / bound.video_mb_per_s),
        });
        // At the fast end loads and stores overlap with other instructions.
        let prices = [Prices { transfer: 0, unaligned: 0, ..fast }, slow];
        Hardware { line_bytes, l1_code, l1_data, l1_replacement, l2, prices }
    }

    /// What `counts` would take on this machine.
    pub fn time(&self, counts: &Counts) -> Span {
        let [issue, transfer, rest @ ..] =
            self.priced_ms(&self.fast, counts, counts.fast_wait_cycles);
        Span {
            fast_ms: issue.max(transfer) + rest.iter().sum::<f64>(),
            slow_ms: self.slow_parts_ms(counts).iter().sum(),
        }
    }

    /// The names of [`Target::slow_parts_ms`].
    pub const PARTS: [&str; 6] = [
        "instructions",
        "loads and stores",
        "L1 misses",
        "L2 misses",
        "video writes",
        "waits for preloads",
    ];

    /// The time that `counts` would take at the slow end, by cause.
    pub fn slow_parts_ms(&self, counts: &Counts) -> [f64; 6] {
        self.priced_ms(&self.slow, counts, counts.slow_wait_cycles)
    }

    fn priced_ms(&self, bound: &Bound, counts: &Counts, wait_cycles: u64) -> [f64; 6] {
        let cycles = |events: u64, each: f64| events as f64 * each / (self.mhz * 1e3);
        [
            cycles(counts.instructions, bound.cycles_per_instruction),
            cycles(counts.transfers, bound.cycles_per_transfer)
                + cycles(counts.unaligned, bound.unaligned_cycles),
            cycles(counts.l1_misses(), bound.l1_miss_cycles),
            counts.memory_reads as f64 * bound.l2_miss_ns / 1e6,
            counts.video_bytes as f64 / (bound.video_mb_per_s * 1e3),
            cycles(wait_cycles, 1.0),
        ]
    }
}
