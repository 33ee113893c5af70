//! Loads edited snapshots of runs and of every scene, and plays on from those that load.

#![no_main]

mod edits;

use std::cell::RefCell;

use hadal::{Hadal, SNAPSHOT_BYTES, SceneId};
use strum::VariantNames;

thread_local! {
    static RIG: RefCell<(Hadal<'static>, Vec<Vec<u8>>)> = RefCell::new(prepare());
}

fn prepare() -> (Hadal<'static>, Vec<Vec<u8>>) {
    let (mut game, mut good) = (edits::start(), Vec::new());
    let mut keep = |game: &mut Hadal<'_>| {
        let mut file = vec![0; SNAPSHOT_BYTES];
        edits::play_on(game, 0);
        game.save_snapshot(&mut file).unwrap();
        good.push(file);
    };
    for index in 0..12 {
        edits::play_run(&mut game, index);
        keep(&mut game);
    }
    for scene in SceneId::VARIANTS {
        game.open_scene(scene).unwrap();
        keep(&mut game);
    }
    (game, good)
}

libfuzzer_sys::fuzz_target!(init: RIG.with(|_| {}), |input: &[u8]| {
    let &[choice, presses, ref changes @ ..] = input else { return };
    RIG.with_borrow_mut(|(game, good)| {
        let good = &good[usize::from(choice >> 1) % good.len()];
        let file = edits::edited(good, changes);
        let load = if choice & 1 == 1 { Hadal::resume } else { Hadal::load_snapshot };
        if load(game, &file).is_ok() {
            edits::play_on(game, presses);
        }
    });
});
