//! The memory hierarchy: two L1 caches, an optional shared L2, and uncached video memory.

use std::ops::Range;

use crate::cache::{Cache, Lookup};
use crate::{Counts, Shape};

/// All that one instruction loads or stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access {
    /// Its first byte.
    pub address: u32,
    /// Its length, at least 1.
    pub bytes: u32,
    /// Whether it writes.
    pub is_store: bool,
}

/// Follows a program through the caches and counts what happens.
pub struct Machine {
    line_shift: u32,
    code: Cache,
    data: Cache,
    l2: Option<Cache>,
    video: Range<u32>,
    /// The lines of code that ran last.
    fetched: Range<u32>,
    counts: Counts,
}

impl Machine {
    /// A machine with empty caches, or `None` if a [`Shape`] cannot be built from such lines.
    pub fn new(line_bytes: u32, code: Shape, data: Shape, l2: Option<Shape>) -> Option<Self> {
        Some(Self {
            line_shift: (line_bytes.is_power_of_two() && line_bytes >= 4)
                .then(|| line_bytes.ilog2())?,
            code: Cache::new(code, line_bytes)?,
            data: Cache::new(data, line_bytes)?,
            l2: match l2 {
                Some(shape) => Some(Cache::new(shape, line_bytes)?),
                None => None,
            },
            video: 0..0,
            fetched: 0..0,
            counts: Counts::default(),
        })
    }

    /// Treats `addresses` as video memory.
    pub fn map_video(&mut self, addresses: Range<u32>) {
        self.video = addresses;
    }

    /// Empties every cache, free of charge.
    pub fn empty_caches(&mut self) {
        self.fetched = 0..0;
        [&mut self.code, &mut self.data].into_iter().chain(&mut self.l2).for_each(Cache::empty);
    }

    /// The counts since the last call.
    pub fn take_counts(&mut self) -> Counts {
        std::mem::take(&mut self.counts)
    }

    /// Runs `instructions` that lie one after another in `bytes` from `address`.
    #[inline]
    pub fn execute(&mut self, address: u32, bytes: u32, instructions: u32) {
        self.counts.instructions += u64::from(instructions);
        let lines = self.lines(address, bytes);
        // A loop finds each of its lines the newest of its set, which changes nothing.
        if lines == self.fetched && lines.end - lines.start <= self.code.sets() {
            return;
        }
        self.fetched = lines.clone();
        for line in lines {
            if let Lookup::Miss { .. } = self.code.touch(line, false) {
                self.counts.code_misses += 1;
                self.fill(line);
            }
        }
    }

    /// Performs one instruction's load or store.
    #[inline(always)]
    pub fn access(&mut self, Access { address, bytes, is_store }: Access) {
        let counts = &mut self.counts;
        counts.transfers += u64::from(bytes.div_ceil(8));
        let alignment_mask = [0, 0, 1, 3, 3, 7][bytes.min(5) as usize];
        counts.unaligned += u64::from(address & alignment_mask != 0);
        *if is_store { &mut counts.stored_bytes } else { &mut counts.loaded_bytes } +=
            u64::from(bytes);
        if self.video.contains(&address) {
            if is_store {
                counts.video_bytes += u64::from(bytes);
            } else {
                counts.memory_reads += 1;
            }
            return;
        }
        let lines = self.lines(address, bytes);
        if lines.start + 1 != lines.end || !self.data.touch_newest(lines.start, is_store) {
            self.touch_data(lines, is_store);
        }
    }

    #[inline(never)]
    fn touch_data(&mut self, lines: Range<u32>, is_store: bool) {
        for line in lines {
            if let Lookup::Miss { written_back } = self.data.touch(line, is_store) {
                self.counts.data_misses += 1;
                if let Some(line) = written_back {
                    self.write_back(line);
                }
                self.fill(line);
            }
        }
    }

    #[inline(always)]
    fn lines(&self, address: u32, bytes: u32) -> Range<u32> {
        let last = address.saturating_add(bytes.saturating_sub(1));
        address >> self.line_shift..(last >> self.line_shift) + 1
    }

    fn fill(&mut self, line: u32) {
        let line_bytes = 1 << self.line_shift;
        self.counts.l1_bytes += line_bytes;
        let absent = Lookup::Miss { written_back: None };
        let lookup = self.l2.as_mut().map_or(absent, |l2| l2.touch(line, false));
        if let Lookup::Miss { written_back } = lookup {
            self.counts.memory_reads += 1;
            self.counts.memory_bytes += line_bytes * (1 + u64::from(written_back.is_some()));
        }
    }

    fn write_back(&mut self, line: u32) {
        self.counts.l1_bytes += 1 << self.line_shift;
        if !self.l2.as_mut().is_some_and(|l2| l2.absorb(line)) {
            self.counts.memory_bytes += 1 << self.line_shift;
        }
    }
}
