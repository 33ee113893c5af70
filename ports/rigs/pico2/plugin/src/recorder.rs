//! Cuts a frame's work into its tick, its recording, its bands and its scaling, and prices it at its end.

use std::ops::Range;

use crate::pico::{End, LINE_BYTES, NO_LINE, Pico, Step};
use crate::protocol::{MARKS, Mark};

const FLASH: Range<u32> = 0x1000_0000..0x1040_0000;

/// Instructions that run one after another.
#[derive(Clone, Copy, Default)]
pub struct Block {
    pub start: u32,
    pub end: u32,
    pub instructions: u32,
}

#[derive(Default)]
pub struct Recorder {
    steps: Vec<Step>,
    /// Where each part of the frame starts in `steps`. It is empty between frames.
    parts: Vec<usize>,
    /// The work since the last step.
    instructions: u32,
    waits: u32,
    block: Block,
    /// The block's instructions that are counted so far.
    counted: u32,
}

impl Recorder {
    pub fn execute(&mut self, block: Block) {
        if self.parts.is_empty() {
            return;
        }
        self.instructions += self.block.instructions - self.counted;
        self.waits += u32::from(block.start != self.block.end);
        (self.block, self.counted) = (block, 0);
        self.read(block.start..block.end);
    }

    /// A load or store by instruction `index` of the block.
    #[inline(always)]
    pub fn access(&mut self, index: u32, address: u32, bytes: u32, is_store: bool) {
        if let Some(mark @ ..16) = (address as usize).checked_sub(MARKS) {
            return self.mark(mark == Mark::EndFrame as usize);
        }
        if self.parts.is_empty() || index >= self.block.instructions {
            return;
        }
        let is_further_word = index < self.counted;
        self.instructions += index + 1 - self.counted;
        self.counted = index + 1;
        self.waits +=
            u32::from(is_further_word || !is_store) + u32::from(address & (bytes - 1) != 0);
        self.read(address..address + bytes);
    }

    #[inline(always)]
    fn read(&mut self, bytes: Range<u32>) {
        if FLASH.contains(&bytes.start) {
            self.read_flash(bytes);
        }
    }

    /// Out of line, so that the hooks need not save registers for it.
    #[inline(never)]
    fn read_flash(&mut self, bytes: Range<u32>) {
        (bytes.start / LINE_BYTES..bytes.end.div_ceil(LINE_BYTES)).for_each(|it| self.step(it));
    }

    fn step(&mut self, line: u32) {
        let [instructions, waits] = [&mut self.instructions, &mut self.waits].map(std::mem::take);
        self.steps.push(Step { instructions, waits, line });
    }

    #[cold]
    #[inline(never)]
    fn mark(&mut self, ends_frame: bool) {
        self.step(NO_LINE);
        self.parts.push(self.steps.len());
        if ends_frame {
            self.print_frame();
            self.steps.clear();
            self.parts.clear();
            (self.block, self.counted) = (Block::default(), 0);
        }
    }

    fn print_frame(&self) {
        let parts = Vec::from_iter(self.parts.windows(2).map(|it| &self.steps[it[0]..it[1]]));
        let [tick, record, bands @ .., scale] = &parts[..] else { panic!("a frame lacks a mark") };
        let instructions: u32 = self.steps.iter().map(|step| step.instructions).sum();
        print!("instructions={instructions}");
        for (name, end) in [("fast", End::Fast), ("slow", End::Slow)] {
            let mut pico = Pico::new(end);
            let all = [&[*tick][..], &[record], bands, &[scale]];
            for (part, steps) in ["tick", "record", "paint", "scale"].into_iter().zip(all) {
                print!(" {name}_{part}={}", pico.run(steps));
            }
            print!(" {name}_flash={}", pico.flash_cycles);
        }
        println!();
    }
}
