//! Glows spread into light, which picks a remap for each of the stage's own pixels.

use hadal_engine::flock::SUBPIXEL_BITS;
use hadal_engine::math::{Fx, Random, Vec2};
use hadal_engine::raster::{LIGHT_LEVELS, LIGHT_STEPS, LightMap, Paint, Style};
use hadal_pack::graphics::{FIRST_STAGE_INDEX, Remap, RemapId};
use proptest::collection::vec;
use proptest::prelude::*;

use super::drawing::seeded;
use super::painter::{HEIGHT, Moment, Painter, WIDTH, screen};
use super::studio::STUDIO;

const BRIGHTEST: u8 = (LIGHT_LEVELS as u8 - 1) * LIGHT_STEPS;
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Every index on the screen, and eight remaps that have nothing in common.
fn painter_with_random_remaps() -> Painter {
    let (mut painter, mut random) = (Painter::blank(), Random::new(3));
    let tables = [(); 8].map(|()| Remap([(); 256].map(|()| random.bits() as u8)));
    painter.graphics.remaps = tables.to_vec().leak();
    painter.graphics.remap_names = painter.graphics.remap_names.repeat(4).leak();
    let sprite = STUDIO.sprite("s512x300");
    painter.sprite(sprite, sprite.origin[0], sprite.origin[1], Style::PLAIN);
    painter
}

/// The light in the middle of the block of 4x4 that has a pixel, from the corners of its square.
fn block_light(map: &LightMap, x: i32, y: i32) -> i32 {
    let corner = |x: i32, y: i32| i32::from(map.light_at(Vec2::px(x & !15, y & !15)));
    let between = |from: i32, to: i32, at: i32| from + (((to - from) * (at % 16 / 4 * 4 + 2)) >> 4);
    let across = |y: i32| between(corner(x, y), corner(x + 16, y), x);
    between(across(y), across(y + 16), y)
}

fn light(painter: &mut Painter, map: &LightMap, ramps: [RemapId; LIGHT_LEVELS]) {
    painter.list.light(map, ramps);
    for (x, y) in screen() {
        if painter.expected[(y * WIDTH + x) as usize] >= FIRST_STAGE_INDEX {
            // A cell of 8x8 has two levels to choose from.
            let cell = block_light(map, x & !7, y & !7).midpoint(block_light(map, x | 7, y | 7));
            let dim = cell / i32::from(LIGHT_STEPS);
            let over = block_light(map, x, y) - dim * i32::from(LIGHT_STEPS);
            let level = dim + i32::from(over > 2 * BAYER[y as usize % 4][x as usize % 4]);
            let ramp = ramps.get(level as usize).copied().unwrap_or(RemapId::IDENTITY);
            painter.plot(x, y, 1, Paint::Tint(ramp));
        }
    }
}

fn lit(glows: &[(Vec2, u16)], ambient: u8) -> LightMap {
    let mut map = LightMap::new();
    glows.iter().for_each(|&(position, glow)| map.shine(position, glow));
    map.spread(ambient);
    map
}

fn corners(map: &LightMap) -> Vec<u8> {
    let corners = (0..=HEIGHT / 16).flat_map(|y| (0..=WIDTH / 16).map(move |x| (x, y)));
    corners.map(|(x, y)| map.light_at(Vec2::px(16 * x, 16 * y))).collect()
}

fn glows() -> impl Strategy<Value = Vec<(Vec2, u16)>> {
    let position = (-20..WIDTH + 20, -20..HEIGHT + 20).prop_map(|(x, y)| Vec2::px(x, y));
    vec((position, any::<u16>()), 0..6)
}

proptest! {
    #![proptest_config(seeded(32))]

    /// Remap 0 is the identity, and 9 is missing.
    #[test]
    fn light_matches_the_plain_painter(
        glows in glows(),
        ambient in prop_oneof![0..40_u8, any::<u8>(), (0..8_u8).prop_map(|it| it * LIGHT_STEPS)],
        ramps in proptest::array::uniform8((0..10_u8).prop_map(RemapId)),
    ) {
        let mut painter = painter_with_random_remaps();
        light(&mut painter, &lit(&glows, ambient), ramps);
        painter.sprite(STUDIO.sprite("s100x150"), 200, 100, Style::PLAIN);
        painter.check();
    }

    #[test]
    fn another_glow_darkens_nothing(glows in glows(), ambient: u8) {
        let [fewer, all] = [&glows[..glows.len() / 2], &glows].map(|it| corners(&lit(it, ambient)));
        for (fewer, all) in fewer.into_iter().zip(all) {
            prop_assert!(ambient.min(BRIGHTEST) <= fewer && fewer <= all && all <= BRIGHTEST);
        }
    }
}

#[test]
fn a_map_that_was_never_spread_is_drawn_as_the_noise_that_it_is() {
    let (mut map, mut random) = (LightMap::new(), Random::new(5));
    for (x, y) in screen().filter(|(x, y)| (x | y) % 16 == 0) {
        map.shine(Vec2::px(x, y), random.bits() as u16);
    }
    let mut painter = painter_with_random_remaps();
    light(&mut painter, &map, [1, 2, 3, 0, 5, 6, 7, 8].map(RemapId));
    painter.check();
}

#[test]
fn light_that_changes_nothing_takes_no_room() {
    let mut painter = Painter::at_sea(Moment::default());
    let ramps = [1, 1, 1, 0, 2, 2, 2, 2].map(RemapId);
    light(&mut painter, &lit(&[], 3 * LIGHT_STEPS), ramps);
    assert_eq!(painter.list.used_bytes(), 0);
    light(&mut painter, &lit(&[(Vec2::px(99, 270), 2000)], 3 * LIGHT_STEPS), ramps);
    painter.check();
}

#[test]
fn a_glow_is_brightest_at_its_middle_and_has_an_end() {
    let middle = Vec2::px(240, 128);
    let map = lit(&[(middle, 30_000)], 0);
    for [x, y] in [[16, 0], [-16, 0], [0, 16], [0, -16]] {
        let way = Vec::from_iter((0..9).map(|n| map.light_at(middle + Vec2::px(x * n, y * n))));
        assert!(way.is_sorted_by(|near, far| near > far), "{way:?}");
        assert!(way[0] >= BRIGHTEST - 4 && way[8] < LIGHT_STEPS, "{way:?}");
    }
    assert_eq!(map.light_at(Vec2::px(20, 128)), 0);
    let faint = lit(&[(middle, 2000)], 0).light_at(middle);
    assert!(faint.abs_diff(BRIGHTEST / 7) < 5, "{faint}");
}

#[test]
fn a_glow_moves_smoothly() {
    let at = |x: i32| corners(&lit(&[(Vec2::px(x, x / 2), 9000)], 0));
    for x in 200..232 {
        assert!(at(x).into_iter().zip(at(x + 1)).all(|(now, next)| now.abs_diff(next) <= 6), "{x}");
    }
}

#[test]
fn points_shine_as_one_glow_at_their_nearest_corner() {
    let mut map = LightMap::new();
    map.shine_points([&[90 << SUBPIXEL_BITS; 40], &[135 << SUBPIXEL_BITS; 40]], 100);
    map.spread(20);
    assert_eq!(corners(&map), corners(&lit(&[(Vec2::px(96, 128), 4000)], 20)));
}

#[test]
fn far_glows_are_lost_and_great_ones_do_not_wrap() {
    let far = [Fx::MIN, Fx::MAX].map(|at| Vec2::new(at, at));
    let mut map = LightMap::new();
    map.shine_points([&[i16::MIN; 4], &[i16::MAX; 9]], u16::MAX);
    far.into_iter().for_each(|position| map.shine(position, u16::MAX));
    map.spread(9);
    assert!(corners(&map).into_iter().chain(far.map(|it| map.light_at(it))).all(|it| it == 9));

    let middle = Vec2::px(240, 128);
    map = LightMap::new();
    map.shine_points([&[240 << SUBPIXEL_BITS; 8], &[128 << SUBPIXEL_BITS; 8]], 1 << 15);
    map.shine(middle, 1);
    map.spread(0);
    assert_eq!(map.light_at(middle), BRIGHTEST - 1);
}
