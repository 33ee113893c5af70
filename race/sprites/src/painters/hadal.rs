//! Hadal, as the game draws bullets: by a stamp where one serves. Recording is part of its time.

use hadal_engine::WIDTH_PX;
use hadal_engine::raster::{DrawList, Frame32, PixelFormat, Renderer, Stamp};
use hadal_pack::Name;
use hadal_pack::graphics::{FrameId, Graphics};
use race_track::Cell;
use race_track::course::BACKDROP;

use super::Painter;
use crate::course::{Course, Frame, Placed};

/// A list's room is counted in sprites of 16x16.
const ROOM: usize = 8 * Cell::MAX_COUNT;

pub struct Hadal {
    list: Box<DrawList<ROOM>>,
    renderer: Renderer,
    graphics: Graphics<'static>,
    frames: Vec<FrameId>,
    stamps: Vec<Stamp>,
}

impl Hadal {
    pub fn new(course: &Course) -> Self {
        let graphics = course.graphics;
        let frame = |n| graphics.sprite(Name::of(&format!("s{n}"))).frame(0);
        let frames: Vec<_> = (0..course.sprites.len()).map(frame).collect();
        let stamp = |&frame| Stamp::of(&graphics, frame).unwrap_or(Stamp::NONE);
        let stamps = frames.iter().map(stamp).collect();
        Self { list: Box::default(), renderer: Renderer::new(), graphics, frames, stamps }
    }
}

impl Painter for Hadal {
    fn compose(&mut self, frame: &Frame) {
        let scroll_q8 = (frame.scroll_px as u32) << 8;
        self.list.begin(&self.graphics, const { Name::of(BACKDROP) }, scroll_q8, 0);
        record(&mut self.list, &self.stamps, &frame.sprites, &(&self.graphics, &self.frames));
        assert_eq!(self.list.dropped(), 0, "the list is too small");
    }

    fn deliver(&mut self, screen: &mut [u32]) {
        let mut sink = Frame32::new(screen, WIDTH_PX, PixelFormat::Xrgb8888);
        self.renderer.render(&self.list, &self.graphics, &mut sink);
    }
}

type Frames<'a> = (&'a Graphics<'a>, &'a [FrameId]);

#[inline(never)]
fn record(list: &mut DrawList<ROOM>, stamps: &[Stamp], sprites: &[Placed], frames: &Frames<'_>) {
    for placed in sprites {
        if !list.stamp(&stamps[usize::from(placed.sprite)], placed.x.into(), placed.y.into()) {
            record_one(list, placed, frames);
        }
    }
}

#[inline(never)]
fn record_one(list: &mut DrawList<ROOM>, placed: &Placed, (graphics, frames): &Frames<'_>) {
    list.sprite(graphics, frames[usize::from(placed.sprite)], placed.x.into(), placed.y.into());
}
