//! Opens edited replays, some from a run's start and some from its middle, and watches them.

#![no_main]

mod edits;

use std::cell::RefCell;

use hadal::engine::input::{Button, Devices};
use hadal::{Hadal, Launch, Piece, Replay};
use hadal_forge::PackBytes;

thread_local! {
    static RIG: RefCell<(Hadal<'static>, Vec<Vec<u8>>)> = RefCell::new(prepare());
}

fn prepare() -> (Hadal<'static>, Vec<Vec<u8>>) {
    let mut good: Vec<Vec<u8>> = Vec::new();
    for index in 0..12 {
        let mut game = edits::start();
        edits::play_run(&mut game, index);
        game.start_recording();
        for tick in 0..=800 {
            match tick {
                400 => game.launch(Launch::Run(game.summary().setup)),
                800 => game.launch(Launch::Title),
                _ => _ = game.tick(&Devices::pressing(&[Button::Z])),
            }
            game.drain_recording(&mut |piece| match piece {
                Piece::Begin => good.push(Vec::new()),
                Piece::Bytes(bytes) => good.last_mut().unwrap().extend(bytes),
                Piece::End => {}
            });
        }
    }
    (edits::start(), good)
}

libfuzzer_sys::fuzz_target!(init: RIG.with(|_| {}), |input: &[u8]| {
    let &[choice, presses, ref changes @ ..] = input else { return };
    RIG.with_borrow_mut(|(game, good)| {
        let good = &good[usize::from(choice) % good.len()];
        let file = PackBytes::from(edits::edited(good, changes).as_slice());
        if Replay::open(&file).and_then(|replay| game.watch_copy(&replay)).is_ok() {
            edits::play_on(game, presses);
        }
    });
});
