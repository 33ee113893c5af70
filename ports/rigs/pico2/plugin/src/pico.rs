//! The model: two cores, and the cache and the serial flash that they share.
//! `docs/ports/pico2.md` gives the reasons for its figures.

pub const LINE_BYTES: u32 = 8;
pub const NO_LINE: u32 = u32::MAX;
/// 16 KiB in two ways.
const SETS: usize = 1024;
const NEW_READ_CYCLES: u64 = 80;
const NEXT_LINE_CYCLES: u64 = 32;
/// How long a read stays open for the next line.
const COOLDOWN_CYCLES: u64 = 192;

/// Some work, and then a read of a line of flash.
#[derive(Clone, Copy)]
pub struct Step {
    pub instructions: u32,
    /// Loads, taken branches, unaligned accesses, and each further word of a multiple transfer.
    pub waits: u32,
    pub line: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// Every instruction takes a cycle.
    Fast,
    /// So does every wait, and a hit in the cache waits for the other core's miss.
    Slow,
}

struct Core<'a> {
    now: u64,
    id: u8,
    steps: &'a [Step],
}

pub struct Pico {
    end: End,
    /// Each with its most recently used line first.
    sets: [[u32; 2]; SETS],
    last_read: u32,
    flash_free_at: u64,
    now: u64,
    /// How long the flash has been busy.
    pub flash_cycles: u64,
}

impl Pico {
    /// With an empty cache.
    pub fn new(end: End) -> Self {
        let sets = [[NO_LINE; 2]; SETS];
        Self { end, sets, last_read: NO_LINE, flash_free_at: 0, now: 0, flash_cycles: 0 }
    }

    /// The cycles until all `parts` are done, if each goes to the core that is free first.
    pub fn run(&mut self, parts: &[&[Step]]) -> u64 {
        let (start, mut parts) = (self.now, parts.iter());
        // The core that is further behind comes first. It stands just before its next read, so
        // that reads are made in order of time. On a tie, core 0 goes first.
        let [mut core, mut other] = [0, 1].map(|id| Core { now: start, id, steps: &[] });
        loop {
            let is_other_done = other.steps.is_empty() && parts.len() == 0;
            if !is_other_done && (other.now, other.id) < (core.now, core.id) {
                std::mem::swap(&mut core, &mut other);
            }
            match core.steps.split_off_first() {
                Some(step) => core.now = self.read(step.line, core.now),
                None if parts.len() > 0 => core.steps = parts.next().copied().unwrap_or_default(),
                None if other.steps.is_empty() => break,
                None => {
                    std::mem::swap(&mut core, &mut other);
                    continue;
                }
            }
            core.now += core.steps.first().map_or(0, |next| self.work_cycles(next));
        }
        self.now = core.now.max(other.now);
        self.now - start
    }

    fn work_cycles(&self, step: &Step) -> u64 {
        u64::from(step.instructions + if self.end == End::Slow { step.waits } else { 0 })
    }

    /// When a core that asks for `line` at `now` has it.
    fn read(&mut self, line: u32, now: u64) -> u64 {
        if line == NO_LINE {
            return now;
        }
        let set = &mut self.sets[line as usize % SETS];
        let is_hit = set.contains(&line);
        if set[0] != line {
            *set = [line, set[0]];
        }
        if is_hit {
            return if self.end == End::Slow { now.max(self.flash_free_at) } else { now };
        }
        let follows = self.last_read.checked_add(1) == Some(line)
            && now <= self.flash_free_at + COOLDOWN_CYCLES;
        let cycles = if follows { NEXT_LINE_CYCLES } else { NEW_READ_CYCLES };
        (self.last_read, self.flash_free_at) = (line, now.max(self.flash_free_at) + cycles);
        self.flash_cycles += cycles;
        self.flash_free_at
    }
}
