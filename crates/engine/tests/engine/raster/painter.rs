//! Records each call in a draw list and also paints it, one pixel at a time, on a whole screen.

use hadal_engine::raster::{DrawList, Kernels, Paint, Rect, Style};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_pack::Name;
use hadal_pack::graphics::{Graphics, RemapId, Row};
use image::GrayImage;

use super::studio::{SEA, SHAFT, STUDIO, Sprite, render};

pub const WIDTH: i32 = WIDTH_PX as i32;
pub const HEIGHT: i32 = HEIGHT_PX as i32;

/// A moment of the backdrop `sea`, or with `down_px` of `shaft`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    pub scroll_q8: u32,
    pub tick: u32,
    pub shake: [i32; 2],
    pub down_px: Option<i32>,
}

pub struct Painter {
    pub graphics: Graphics<'static>,
    pub list: Box<DrawList<4096>>,
    pub expected: Vec<u8>,
    moment: Option<Moment>,
}

pub fn screen() -> impl Iterator<Item = (i32, i32)> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}

impl Painter {
    /// With no backdrop.
    pub fn blank() -> Self {
        let (graphics, mut list) = (STUDIO.graphics(), Box::<DrawList<4096>>::default());
        list.begin(&graphics, Name::of("no_such_backdrop"), 0, 0);
        Self { graphics, list, expected: vec![1; WIDTH_PX * HEIGHT_PX], moment: None }
    }

    pub fn at_sea(moment: Moment) -> Self {
        let mut painter = Self { moment: Some(moment), ..Self::blank() };
        let backdrop = if moment.down_px.is_some() { SHAFT } else { SEA };
        painter.list.begin(&painter.graphics, backdrop, moment.scroll_q8, moment.tick);
        painter.list.scroll_down(moment.down_px.unwrap_or(0));
        painter.list.shake(moment.shake[0], moment.shake[1]);
        painter.layers(false);
        let (top, bottom) = (moment.shake[1], HEIGHT + moment.shake[1]);
        for y in (0..top).chain(bottom..HEIGHT) {
            let from = (2 * if y < top { top } else { bottom } - 1 - y) as usize * WIDTH_PX;
            painter.expected.copy_within(from..from + WIDTH_PX, y as usize * WIDTH_PX);
        }
        painter
    }

    pub fn plot(&mut self, x: i32, y: i32, index: u8, paint: Paint) {
        if index == 0 || !(0..WIDTH).contains(&x) || !(0..HEIGHT).contains(&y) {
            return;
        }
        let through = |remap: RemapId, index: u8| {
            self.graphics.remap_table(0, remap).map_or(index, |table| table.0[usize::from(index)])
        };
        let pixel = &mut self.expected[(y * WIDTH + x) as usize];
        *pixel = match paint {
            Paint::Recolour(remap) => through(remap, index),
            Paint::Tint(remap) => through(remap, *pixel),
            _ => index,
        };
    }

    fn layers(&mut self, front: bool) {
        let Some(Moment { scroll_q8, tick, shake, down_px }) = self.moment else { return };
        let mist = Paint::Tint(self.graphics.remap(Name::of("mist")));
        let layers = STUDIO.layers[usize::from(down_px.is_some())].iter().enumerate();
        for (depth, layer) in layers.filter(|(_, layer)| layer.front == front) {
            let risen = f64::from(down_px.unwrap_or(0).clamp(0, 32_767)) * layer.parallax_y;
            let highest = if depth == 0 { HEIGHT - layer.pixels.height() as i32 } else { i32::MIN };
            let top = (layer.y - risen as i32).max(highest);
            let moved =
                f64::from(scroll_q8) / 256.0 * layer.parallax + f64::from(tick) * layer.drift;
            let moved = (moved.floor() as i64).rem_euclid(layer.pixels.width().into()) as i32;
            for line in 0..layer.pixels.height() {
                let sway = layer.amplitude * [0, 1, 0, -1][line.wrapping_add(tick) as usize % 4];
                for x in 0..WIDTH {
                    let from =
                        (x + moved - sway - shake[0]).rem_euclid(layer.pixels.width() as i32);
                    let index = layer.pixels[(from as u32, line)].0[0];
                    let paint = if layer.tint { mist } else { Paint::Plain };
                    self.plot(x, top + line as i32 + shake[1], index, paint);
                }
            }
        }
    }

    pub fn front_layers(&mut self) {
        self.list.front_layers();
        self.layers(true);
    }

    /// Paints `pixels` without recording them.
    pub fn stamp(&mut self, pixels: &GrayImage, origin: [i32; 2], x: i32, y: i32, style: Style) {
        let side = |offset: i32, flip| if flip { -offset - 1 } else { offset };
        for (across, down, index) in pixels.enumerate_pixels() {
            let x = x.saturating_add(side(across as i32 - origin[0], style.flip_x));
            let y = y.saturating_add(side(down as i32 - origin[1], style.flip_y));
            self.plot(x, y, index.0[0], style.paint);
        }
    }

    pub fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32, style: Style) {
        self.list.styled(&self.graphics, sprite.frame(), x, y, style);
        self.stamp(&sprite.pixels, sprite.origin, x, y, style);
    }

    fn wherever(&mut self, index: u8, paint: Paint, holds: impl Fn(i64, i64) -> bool) {
        for (x, y) in screen().filter(|&(x, y)| holds(x.into(), y.into())) {
            self.plot(x, y, index, paint);
        }
    }

    pub fn fill(&mut self, area: Rect, colour: u8) {
        self.list.fill(area, colour);
        self.wherever(colour, Paint::Plain, inside(area));
    }

    pub fn shade(&mut self, area: Rect, remap: RemapId) {
        self.list.shade(area, remap);
        self.wherever(1, Paint::Tint(remap), inside(area));
    }

    pub fn darkness(&mut self, lamp_x: i32, lamp_y: i32, radius_px: i32, remap: RemapId) {
        self.list.darkness(lamp_x, lamp_y, radius_px, remap);
        let [lamp_x, lamp_y, radius] = [lamp_x, lamp_y, radius_px].map(i64::from);
        let unlit = |x: i64, y: i64| (x - lamp_x).pow(2) + (y - lamp_y).pow(2) >= radius.pow(2);
        self.wherever(1, Paint::Tint(remap), unlit);
    }

    pub fn ring(&mut self, [x, y]: [i32; 2], radius_px: i32, depth_px: u8, colours: [u8; 16]) {
        self.list.ring(x, y, radius_px, depth_px, Row(colours));
        let (outer, inner) = (radius_px.pow(2), (radius_px - i32::from(depth_px)).max(0).pow(2));
        for (across, down) in screen() {
            let distance = (across - x).pow(2) + (down - y).pow(2);
            if (inner..outer).contains(&distance) {
                let depth = (outer - 1 - distance) * ((1 << 28) / (outer - inner));
                self.plot(across, down, colours[depth as usize >> 24], Paint::Plain);
            }
        }
    }

    /// Asserts that every set of kernels draws what was painted here.
    #[track_caller]
    pub fn check(&self) {
        assert_eq!(self.list.dropped(), 0);
        for kernels in Kernels::available() {
            let (drawn, _) = render(&self.list, &self.graphics, kernels);
            if drawn != self.expected {
                let pairs = screen().zip(drawn.iter().zip(&self.expected));
                let mut wrong = pairs.filter(|(_, (drawn, expected))| drawn != expected);
                panic!("{}: (place, (drawn, expected)) = {:?}", kernels.name(), wrong.next());
            }
        }
    }
}

fn inside(area: Rect) -> impl Fn(i64, i64) -> bool {
    let [left, top, width, height] = [area.x, area.y, area.w, area.h].map(i64::from);
    move |x, y| (left..left + width).contains(&x) && (top..top + height).contains(&y)
}
