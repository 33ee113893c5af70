//! Cameras on their routes, and the ground that they see.

use hadal_engine::camera::{Camera, Terrain};
use hadal_engine::math::{Fx, Random, Vec2, px};
use hadal_pack::maps::{CELL_PX, TileMap, Waypoint};

fn route<const N: usize>(waypoints: [(u32, [i16; 2]); N]) -> [Waypoint; N] {
    waypoints.map(|(tick, at_px)| Waypoint { tick, at_px })
}

fn seen_from(left: i32, top: i32, map: TileMap<'_>) -> Terrain {
    Camera { position: Vec2::px(left, top) }.terrain(map)
}

/// The pixels of the screen and of 24 round it.
fn surroundings() -> impl Iterator<Item = (i32, i32)> {
    (-24..272 + 24).flat_map(|y| (-24..480 + 24).map(move |x| (x, y)))
}

/// Three words to a row, and thirty rows.
struct Cave([u32; 90]);

impl Cave {
    fn new(random: &mut Random) -> Self {
        Self([(); 90].map(|()| random.bits() | random.bits()))
    }

    fn map(&self) -> TileMap<'_> {
        TileMap::new(&self.0, 3)
    }

    fn is_solid(&self, column: i32, row: i32) -> bool {
        let is_inside = (0..96).contains(&column) && (0..30).contains(&row);
        is_inside && self.0[(3 * row + column / 32) as usize] >> (column % 32) & 1 == 1
    }
}

#[test]
fn a_camera_keeps_to_its_route_but_for_half_a_second_round_each_turn() {
    let route = route([(100, [40, 0]), (300, [440, -100]), (500, [-360, 100])]);
    let at = |tick| Camera::along(&route, tick).position;
    for tick in 0..700_i32 {
        let exact = match tick {
            ..100 => Vec2::px(40, 0),
            100..300 => Vec2::new(px(40 + 2 * (tick - 100)), px(100 - tick) / 2),
            300..500 => Vec2::px(440 - 4 * (tick - 300), tick - 400),
            _ => Vec2::px(-360, 100),
        };
        let is_turning = [100, 300, 500].iter().any(|turn| (tick - turn).abs() < 28);
        assert_eq!(at(tick as u32) == exact, !is_turning, "at tick {tick}");
    }
    let step = |tick| at(tick + 1) - at(tick);
    assert!((0..700).all(|tick| step(tick).is_within(step(tick + 1), px(1))));
}

#[test]
fn a_camera_with_nowhere_to_go_stays() {
    for tick in [0, 50, u32::MAX] {
        assert_eq!(Camera::along(&[], tick), Camera::default());
        assert_eq!(Camera::along(&route([(50, [7, -9])]), tick).position, Vec2::px(7, -9));
    }
}

#[test]
fn any_route_at_all_keeps_the_camera_among_its_waypoints() {
    let random = &mut Random::new(1);
    let tick = |random: &mut Random| {
        [0, u32::MAX, random.below(99), random.bits()][random.below(4) as usize]
    };
    for _ in 0..4000 {
        let route = [(); 4].map(|()| Waypoint {
            tick: tick(random),
            at_px: [(); 2]
                .map(|()| [i16::MIN, i16::MAX, random.bits() as i16][random.below(3) as usize]),
        });
        let Vec2 { x, y } = Camera::along(&route, tick(random)).position;
        for (axis, at) in [x, y].into_iter().enumerate() {
            let ends = route.map(|it| it.at_px[axis]);
            assert!(
                ends.iter().any(|&it| it <= at) && ends.iter().any(|&it| it >= at),
                "{route:?}"
            );
        }
    }
}

#[test]
fn ground_is_the_same_from_wherever_it_is_seen() {
    let random = &mut Random::new(2);
    for _ in 0..12 {
        let cave = Cave::new(random);
        let (left, top) = (random.below(1600) as i32 - 300, random.below(500) as i32 - 150);
        let terrain = seen_from(left, top, cave.map());
        assert!(!terrain.is_clear());
        for (x, y) in surroundings() {
            let (world_x, world_y, is_solid) =
                (left + x, top + y, terrain.is_solid(Vec2::px(x, y)));
            if [world_x, world_y].map(|at| at.rem_euclid(CELL_PX)) == [CELL_PX / 2; 2] {
                let [column, row] = [world_x, world_y].map(|at| at.div_euclid(CELL_PX));
                assert_eq!(is_solid, cave.is_solid(column, row));
            } else if random.below(100) == 0 {
                let centred = seen_from(world_x - 240, world_y - 136, cave.map());
                assert_eq!(is_solid, centred.is_solid(Vec2::px(240, 136)));
            }
        }
    }
}

#[test]
fn walls_are_straight_and_corners_and_nooks_are_cut_at_45_degrees() {
    let looks = |words: &[u32], is_solid: &dyn Fn(i32, i32) -> bool| {
        let terrain = seen_from(0, 0, TileMap::new(words, 1));
        let mut pixels = (16..64).flat_map(|y| (16..64).map(move |x| (x, y)));
        pixels.all(|(x, y)| terrain.is_solid(Vec2::px(x, y)) == is_solid(x, y))
    };
    let in_diamond = |x: i32, y: i32| (2 * x - 79).abs() + (2 * y - 79).abs() <= 16;
    assert!(looks(&[0, 0, 0b100, 0, 0], &in_diamond));
    assert!(looks(&[!0, !0, !0b100, !0, !0], &|x, y| !in_diamond(x, y)));
    assert!(looks(&[0, 0, !0, 0, 0], &|_, y| (32..48).contains(&y)));
    assert!(looks(&[0b100; 5], &|x, _| (32..48).contains(&x)));
    assert!(
        looks(&[0, 0, 0b100, 0b1000, 0], &|x, y| in_diamond(x, y) || in_diamond(x - 16, y - 16))
    );
}

#[test]
fn faces_are_the_solid_cells_beside_open_ones() {
    let random = &mut Random::new(3);
    for _ in 0..20 {
        let cave = Cave::new(random);
        let (left, top) = (random.below(1200) as i32 - 100, random.below(300) as i32 - 50);
        let faces = Vec::from_iter(seen_from(left, top, cave.map()).faces());
        for (column, row) in (-2..98).flat_map(|column| (-2..32).map(move |row| (column, row))) {
            let is_open = |[x, y]: [i32; 2]| !cave.is_solid(column + x, row + y);
            let is_face =
                !is_open([0, 0]) && [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().any(is_open);
            let middle = Vec2::px(column * CELL_PX + 8 - left, row * CELL_PX + 8 - top);
            let is_near = middle.is_inside(Vec2::px(-16, -16), Vec2::px(496, 288));
            let is_given = faces.contains(&middle);
            assert!(is_given == is_face || is_face && !is_near, "{middle:?}");
        }
    }
}

#[test]
fn all_is_open_beyond_a_map_and_in_one_that_lacks_a_whole_row() {
    let (solid, far) = ([u32::MAX; 90], [Fx::MIN, Fx::MAX]);
    let far = Vec::from_iter(far.into_iter().flat_map(|x| far.map(|y| Vec2::new(x, y))));
    let broken = [0, 91, usize::MAX].map(|row_words| TileMap::new(&solid, row_words));
    let broken = broken.into_iter().chain([TileMap::default()]).map(|map| seen_from(0, 0, map));
    let beyond = far.iter().map(|&position| Camera { position }.terrain(TileMap::new(&solid, 3)));
    for terrain in broken.chain(beyond).chain([Terrain::default()]) {
        assert!(terrain.is_clear() && terrain.faces().count() == 0);
        assert!(!terrain.is_solid(Vec2::px(99, 99)));
    }
    let buried = seen_from(99, 99, TileMap::new(&solid, 3));
    assert!(surroundings().all(|(x, y)| buried.is_solid(Vec2::px(x, y))));
    assert!(buried.faces().count() == 0 && !far.iter().any(|&point| buried.is_solid(point)));
}
