//! A line has exactly the pixels whose middles lie in its bar.

use hadal_engine::beam::Segment;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::raster::Paint;
use proptest::collection::vec;
use proptest::prelude::*;

use super::drawing::seeded;
use super::painter::{HEIGHT, Painter, WIDTH, screen};

const COLOURS: [u8; 16] = [10, 11, 12, 13, 14, 0, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25];

fn line(painter: &mut Painter, segment: Segment, width_px: u8) {
    painter.list.line(segment, width_px, COLOURS);
    let Segment { from, heading, length } = segment;
    if length <= 0 || !from.is_inside(Vec2::px(-1023, -1023), Vec2::px(1023, 1023)) {
        return;
    }
    // Distances have 18 fraction bits: four from the start, and fourteen from the direction.
    let [from_x, from_y] = [from.x, from.y].map(|it| i64::from(it.to_bits() >> 12));
    let [dx, dy] = [heading.sin(), -heading.cos()].map(|it| i64::from(it.to_bits() >> 2));
    let (length_px, width_px) = (length.to_num::<i64>().min(1023) + 2, i64::from(width_px));
    for (x, y) in screen() {
        let (right, down) = (i64::from(x) * 16 + 8 - from_x, i64::from(y) * 16 + 8 - from_y);
        let along = right * dx + down * dy + (1 << 17);
        let across = down * dx - right * dy + (width_px << 17);
        if (0..length_px << 18).contains(&along) && (0..width_px << 18).contains(&across) {
            let colour = ((across >> 4) * ((1 << 18) / width_px)) >> 28;
            painter.plot(x, y, COLOURS[colour as usize], Paint::Plain);
        }
    }
}

fn segment() -> impl Strategy<Value = Segment> {
    let place = |side: i32| {
        let (whole, any) = (-30..side + 30, (-30 << 16)..(side + 30) << 16);
        prop_oneof![whole.prop_map(px), any.prop_map(Fx::from_bits), (-1100..1100).prop_map(px)]
    };
    let near_an_axis =
        (0..8_u16, -40..40_i16).prop_map(|(n, by)| (n << 13).wrapping_add_signed(by));
    let heading = prop_oneof![any::<u16>(), near_an_axis].prop_map(Angle::from_bits);
    let length = prop_oneof![-9..40 << 16, 0..1200 << 16].prop_map(Fx::from_bits);
    (place(WIDTH), place(HEIGHT), heading, length).prop_map(|(x, y, heading, length)| Segment {
        from: Vec2::new(x, y),
        heading,
        length,
    })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn lines_match_the_plain_painter(
        lines in vec((segment(), prop_oneof![4 => 0..20_u8, 1 => any::<u8>()]), 12),
    ) {
        let mut painter = Painter::blank();
        lines.into_iter().for_each(|(segment, width_px)| line(&mut painter, segment, width_px));
        painter.check();
    }
}

#[test]
fn colours_run_from_the_left_edge_to_the_right() {
    let mut painter = Painter::blank();
    let segment = Segment { from: Vec2::px(100, 32), heading: Angle::RIGHT, length: px(50) };
    painter.list.line(segment, 16, COLOURS);
    for (y, colour) in (24..).zip(COLOURS) {
        (99..=150).for_each(|x| painter.plot(x, y, colour, Paint::Plain));
    }
    painter.check();
}

#[test]
fn extreme_lines_are_cut_short_or_left_out() {
    let places = [Fx::MIN, px(-1023), px(1023), Fx::MAX];
    for from in places.into_iter().flat_map(|x| places.map(|y| Vec2::new(x, y))) {
        let mut painter = Painter::blank();
        for (degrees, length) in [(45, Fx::MAX), (135, Fx::MAX), (315, Fx::MAX), (0, Fx::MIN)] {
            line(&mut painter, Segment { from, heading: Angle::degrees(degrees), length }, 255);
        }
        painter.check();
    }
}
