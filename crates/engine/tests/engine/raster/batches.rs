//! A batch looks the same as its sprites drawn one by one, though the hidden ones take no room.

use hadal_engine::math::Random;
use hadal_engine::raster::{DrawList, Kernels, Style};
use hadal_pack::graphics::FrameId;

use super::painter::{HEIGHT, Moment, Painter, WIDTH};
use super::studio::{SEA, STUDIO, Sprite, render};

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

/// The bytes of a list that `batch` takes one by one, and as a batch.
fn compare<const N: usize>(batch: &[(FrameId, i32, i32)]) -> [usize; 2] {
    let graphics = STUDIO.graphics();
    let mut lists = [(); 2].map(|()| Box::<DrawList<N>>::default());
    lists.iter_mut().for_each(|list| list.begin(&graphics, SEA, 77, 5));
    batch.iter().for_each(|&(frame, x, y)| lists[0].sprite(&graphics, frame, x, y));
    lists[1].sprites(&graphics, batch, |&member| member);
    let [one_by_one, together] = [0, 1].map(|n| render(&lists[n], &graphics, Kernels::fastest()));
    assert!(one_by_one == together, "the pictures differ");
    assert_eq!([lists[0].dropped(), lists[1].dropped()], [0, 0]);
    lists.map(|list| list.used_bytes())
}

#[test]
fn a_batch_matches_the_plain_painter_between_other_items() {
    for (seed, count) in [(1, 0), (2, 300), (3, 3000)] {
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
fn a_list_holds_a_batch_of_its_capacity_however_little_room_is_left_to_cull() {
    let batch = frames(&scatter(5, 4000, u32::MAX));
    compare::<2600>(&batch[..2600]);
    compare::<2750>(&batch[..2750]);
    compare::<4000>(&batch);
}

#[test]
fn a_dense_batch_may_have_missing_frames_and_far_places() {
    let mut batch = frames(&scatter(6, 5000, 10));
    let small = STUDIO.sprite("s16x16").frame();
    for far in [i32::MIN, -65_436, 65_636, i32::MAX] {
        batch.extend([(small, far, 100), (small, 100, far)]);
    }
    // The last shares a place among the outlines with `small`.
    batch.extend([(FrameId::NONE, 50, 50), (FrameId(small.0 + 1024), 90, 50), (small, 130, 50)]);
    compare::<12_000>(&batch);
}

#[test]
fn scenery_shows_beside_a_solid_batch_and_in_front_of_it() {
    let graphics = STUDIO.graphics();
    let in_patch = |&(_, x, y): &(FrameId, i32, i32)| (90..330).contains(&x) && y > 50;
    let batch: Vec<_> =
        frames(&scatter(7, 30_000, u32::MAX)).into_iter().filter(in_patch).collect();
    for tick in 0..8 {
        let pictures = [false, true].map(|together| {
            let mut list = Box::<DrawList<16_000>>::default();
            list.begin(&graphics, SEA, tick * 2345, tick);
            list.shake(tick as i32 - 4, 4 - tick as i32);
            if together {
                list.sprites(&graphics, &batch, |&member| member);
            } else {
                batch.iter().for_each(|&(frame, x, y)| list.sprite(&graphics, frame, x, y));
            }
            list.front_layers();
            render(&list, &graphics, Kernels::fastest())
        });
        assert!(pictures[0] == pictures[1], "at tick {tick}");
    }
}
