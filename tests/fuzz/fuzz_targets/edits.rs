//! What the `replay` and `snapshot` targets share. A real file is too long for a fuzzer to invent,
//! so an input is a list of edits to one, which is then given good checksums.

use hadal::engine::audio::FRAMES_PER_TICK;
use hadal::engine::input::{Button, Devices};
use hadal::engine::raster::IndexFrame;
use hadal::engine::{HEIGHT_PX, WIDTH_PX};
use hadal::{Hadal, Launch, Memory, Mode, Setup};

#[path = "../../game/layout.rs"]
mod layout;

const BUTTONS: [Button; 8] = {
    use Button::{Down, Enter, Escape, Left, R, Right, T, X};
    [Down, Enter, Escape, Left, R, Right, T, X]
};

/// A game that lives as long as the fuzzer.
pub fn start() -> Hadal<'static> {
    let pack = hadal::assets::pack().unwrap();
    let mut game = Hadal::start(Box::leak(Box::default()), pack, Launch::Title);
    let sizes = [Memory::SNAPSHOTS_BYTES, Memory::HISTORY_BYTES / 32, Memory::REPLAY_BYTES];
    let [snapshots, history, replay] = sizes.map(|len_bytes| vec![0; len_bytes].leak());
    game.lend(Memory { snapshots, history, replay });
    game
}

/// Plays a while into the run of this index: every other one is a boss's attack.
pub fn play_run(game: &mut Hadal<'_>, index: u8) {
    let mode =
        [Mode::Arcade, Mode::Practice, Mode::Endless, Mode::BossRush][usize::from(index % 4)];
    let attack = (index % 2 == 1).then_some(index % 4);
    let setup = Setup { mode, stage: index / 2, attack, ship: index % 3, ..Setup::default() };
    game.launch(Launch::Run(Setup { invincible: true, ..setup }));
    (0..900).for_each(|_| _ = game.tick(&Devices::pressing(&[Button::Z])));
}

/// Each eight bytes of `edits` are a part of the file, a length, a place and the new bytes.
/// Any bytes left over cut the file short.
pub fn edited(good: &[u8], edits: &[u8]) -> Vec<u8> {
    let (mut file, layout) = (good.to_vec(), layout::Layout::of(good));
    let used_bytes = if good.starts_with(b"HDLP") { good.len() } else { layout.blocks };
    let (edits, cut) = edits.as_chunks::<8>();
    for &[kind, low, middle, high, ref bytes @ ..] in edits {
        let place = u32::from_le_bytes([low, middle, high, 0]) as usize;
        let part = match kind % 8 {
            0 => 0..used_bytes,
            1 | 2 => layout.rules.clone(),
            3 => layout.state.start..used_bytes.min(layout.state.start + 400),
            _ => layout.state.start..used_bytes,
        };
        let room = file[part.start + place % part.len()..].iter_mut();
        room.zip(&bytes[..=usize::from(kind >> 6)]).for_each(|(old, &new)| *old = new);
    }
    layout.reseal(&mut file);
    if let &[low, middle, high] = cut {
        file.truncate(u32::from_le_bytes([low, middle, high, 0]) as usize % good.len());
    }
    file
}

/// Presses the buttons whose bits are set, one in each tick, draws and mixes. Then it plays long
/// enough for damage to show, and starts a new run in the same pools.
pub fn play_on(game: &mut Hadal<'_>, presses: u8) {
    for (bit, button) in BUTTONS.into_iter().enumerate() {
        game.tick(&Devices::pressing((presses >> bit & 1 == 1).then_some(button).as_slice()));
    }
    game.draw(&mut IndexFrame::new(&mut vec![0; WIDTH_PX * HEIGHT_PX]));
    game.mix(&mut [0; 2 * FRAMES_PER_TICK]);
    for tick in 0..90 {
        game.tick(&Devices::pressing(&[if tick == 30 { Button::X } else { Button::Z }]));
    }
    game.launch(hadal::Launch::Run(hadal::Setup::default()));
    game.tick(&Devices::default());
}
