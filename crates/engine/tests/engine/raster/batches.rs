//! A batch looks the same as its sprites drawn one by one, though the hidden ones take no room.

use hadal_engine::math::{Fx, Random, Vec2};
use hadal_engine::raster::{DrawList, Kernels, LightMap, Style};
use hadal_pack::graphics::{FrameId, RemapId};

use super::painter::{HEIGHT, Moment, Painter, WIDTH};
use super::studio::{SEA, SHAFT, STUDIO, Sprite, render};

/// Mostly tall, small sprites, over the screen and its edges. One in `odd_one_in` is of any size.
fn scatter(seed: u32, count: usize, odd_one_in: u32) -> Vec<(&'static Sprite, i32, i32)> {
    let (random, sprites) = (&mut Random::new(seed), &STUDIO.sprites);
    let member = |_| {
        let is_odd = random.below(odd_one_in) == 0;
        let which = if is_odd { random.below(25) } else { 11 + random.below(5) };
        let [x, y] = [WIDTH, HEIGHT].map(|side| random.below(side as u32 + 60) as i32 - 30);
        (&sprites[which as usize], x, y)
    };
    (0..count).map(member).collect()
}

fn frames(batch: &[(&Sprite, i32, i32)]) -> Vec<(FrameId, i32, i32)> {
    batch.iter().map(|&(sprite, x, y)| (sprite.frame(), x, y)).collect()
}

/// The bytes of a list that `batch` takes one by one, and as a batch. As columns it looks the same too.
fn compare<const N: usize>(batch: &[(FrameId, i32, i32)]) -> [usize; 2] {
    let graphics = STUDIO.graphics();
    let mut lists = [(); 3].map(|()| Box::<DrawList<N>>::default());
    lists.iter_mut().for_each(|list| list.begin(&graphics, SEA, 77, 5));
    batch.iter().for_each(|&(frame, x, y)| lists[0].sprite(&graphics, frame, x, y));
    lists[1].sprites(&graphics, batch, |&member| member);
    // Many kinds show each frame, and share their places in the map with others.
    let column = |of: fn(&(FrameId, i32, i32)) -> i32| -> Vec<_> {
        batch.iter().map(|it| Fx::saturating_from_num(of(it)) | Fx::from_bits(0xC000)).collect()
    };
    let table: Vec<_> = batch.iter().map(|it| it.0).collect();
    let first_like = |n: usize| (n / 700 * 700..).find(|&other| table[other] == table[n]).unwrap();
    let kinds: Vec<_> = (0..batch.len()).map(|n| (first_like(n) | n << 15) as u16).collect();
    let (xs, ys) = (column(|it| it.1), column(|it| it.2));
    lists[2].sprite_columns(&graphics, &xs, &ys, (&kinds, 0x7FFF), |kind| table[usize::from(kind)]);
    let [one_by_one, together, columns] =
        lists.each_ref().map(|it| render(it, &graphics, Kernels::fastest()));
    assert!(one_by_one == together && together == columns, "the pictures differ");
    assert_eq!(lists.each_ref().map(|list| list.dropped()), [0; 3]);
    assert_eq!(lists[1].painted(), lists[2].painted());
    [lists[0].used_bytes(), lists[1].used_bytes()]
}

#[test]
fn a_batch_matches_the_plain_painter_between_other_items() {
    for (seed, count) in [(1, 0), (2, 300), (3, 5000)] {
        let (mut painter, batch) = (Painter::at_sea(Moment::default()), scatter(seed, count, 20));
        painter.sprite(STUDIO.sprite("s100x150"), 200, 100, Style::PLAIN);
        painter.list.sprites(&painter.graphics, &frames(&batch), |&member| member);
        for (sprite, x, y) in batch {
            painter.stamp(&sprite.pixels, sprite.origin, x, y, Style::PLAIN);
        }
        painter.front_layers();
        painter.check();
    }
}

#[test]
fn hidden_sprites_take_no_room() {
    let [one_by_one, together] = compare::<24_000>(&frames(&scatter(4, 20_000, 100)));
    assert!(together < one_by_one / 2, "{together} of {one_by_one}");
}

#[test]
fn sprites_of_up_to_32x32_hide_others_and_are_hidden() {
    let sizes = ["s17x16", "s16x17", "s32x32", "s28x23"].map(|name| STUDIO.sprite(name).frame());
    let places = scatter(8, 5000, 1).into_iter().zip(sizes.iter().cycle());
    let batch: Vec<_> = places.map(|((_, x, y), &frame)| (frame, x, y)).collect();
    let [one_by_one, together] = compare::<40_000>(&batch);
    assert!(together < one_by_one / 2, "{together} of {one_by_one}");
}

#[test]
fn only_the_members_on_the_screen_count_as_painted() {
    let (graphics, mut list) = (STUDIO.graphics(), DrawList::<64>::new());
    let [small, large] = ["s16x16", "s100x150"].map(|name| STUDIO.sprite(name).frame());
    list.begin(&graphics, SEA, 0, 0);
    let batch =
        [(small, 99, 99), (large, 99, 99), (small, -999, 99), (small, 99, -999), (large, 999, 99)];
    list.sprites(&graphics, &batch, |&member| member);
    assert_eq!(list.painted(), 2);
}

#[test]
fn a_list_holds_a_batch_of_its_capacity_however_little_room_is_left_to_cull() {
    let batch = frames(&scatter(5, 4000, u32::MAX));
    compare::<3800>(&batch[..3800]);
    compare::<4000>(&batch);
    let dense = frames(&scatter(5, 6000, u32::MAX));
    compare::<6000>(&dense);
}

#[test]
fn pieces_leave_room_for_the_rest_of_their_batch() {
    let frame = STUDIO.sprite("s32x32").frame();
    let batch: Vec<_> = scatter(9, 2700, 1).into_iter().map(|(_, x, y)| (frame, x, y)).collect();
    compare::<5000>(&batch[..2400]);
    compare::<5600>(&batch);
}

#[test]
fn a_dense_batch_may_have_missing_frames_and_far_places() {
    let mut batch = frames(&scatter(6, 8000, 10));
    let small = STUDIO.sprite("s16x16").frame();
    for far in [i32::MIN, -65_436, 65_636, i32::MAX] {
        batch.extend([(small, far, 100), (small, 100, far)]);
    }
    // The last shares a place among the outlines with `small`.
    batch.extend([(FrameId::NONE, 50, 50), (FrameId(small.0 + 1024), 90, 50), (small, 130, 50)]);
    compare::<12_000>(&batch);
}

#[test]
fn lit_scenery_shows_beside_a_solid_batch_and_in_front_of_it() {
    let graphics = STUDIO.graphics();
    let in_patch = |&(_, x, y): &(FrameId, i32, i32)| (90..330).contains(&x) && y > 50;
    let batch: Vec<_> =
        frames(&scatter(7, 30_000, u32::MAX)).into_iter().filter(in_patch).collect();
    let mut light = LightMap::new();
    light.shine(Vec2::px(90, 50), 30_000);
    light.spread(10);
    for tick in 0..12 {
        let pictures = [false, true].map(|together| {
            let mut list = Box::<DrawList<16_000>>::default();
            list.begin(&graphics, if tick < 8 { SEA } else { SHAFT }, tick * 2345, tick);
            list.shake(tick as i32 - 4, 4 - tick as i32);
            list.scroll_down(tick as i32 * 29);
            if tick % 2 == 1 {
                list.light(&light, [1, 0, 1, 0, 2, 0, 1, 0].map(RemapId));
            }
            if together {
                list.sprites(&graphics, &batch, |&member| member);
            } else {
                batch.iter().for_each(|&(frame, x, y)| list.sprite(&graphics, frame, x, y));
            }
            list.front_layers();
            assert_eq!(list.painted() > 0, together);
            render(&list, &graphics, Kernels::fastest())
        });
        assert!(pictures[0] == pictures[1], "at tick {tick}");
    }
}
