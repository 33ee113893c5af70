//! Plays a scenario on this machine: against the clock, or again for its pictures and its hash.

use hadal::profiling;
use hadal::{Hadal, Launch, Replay, State};
use hadal_desktop::allocations;
use hadal_engine::audio::FRAMES_PER_TICK;
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_report::{Recorder, png};

use super::Subject;
use super::loads::Director;
use crate::console;

const PROGRESS_FRAMES: u32 = 10_000;

struct Player<'a> {
    game: Hadal<'a>,
    director: Box<Director>,
    screen: Vec<u32>,
}

impl<'a> Player<'a> {
    fn start(subject: &Subject<'a>, state: &'a mut State) -> anyhow::Result<Self> {
        let mut game = Hadal::start(state, subject.pack, Launch::Title);
        let (mut director, mut screen) =
            (Box::<Director>::default(), vec![0; WIDTH_PX * HEIGHT_PX]);
        if let Some(bytes) = subject.replay {
            game.open_file(hadal::File::Replay(&Replay::parse(bytes)?))?;
        }
        director.start(subject.scenario, &mut game, |game| present(game, &mut screen))?;
        Ok(Self { game, director, screen })
    }

    /// Ticks through the scenario, and calls `after` with each frame's index.
    fn play(&mut self, frames: u32, mut after: impl FnMut(&mut Self, u32)) {
        for frame in 0..frames {
            self.director.plan(&mut self.game);
            self.director.tick(&mut self.game);
            after(self, frame);
            if self.director.is_over(&self.game) {
                break;
            }
        }
    }
}

fn present(game: &mut Hadal<'_>, screen: &mut [u32]) {
    game.mix(&mut [0; 2 * FRAMES_PER_TICK]);
    game.draw(&mut Frame32::new(screen, WIDTH_PX, PixelFormat::Xrgb8888));
}

pub fn measure(subject: &Subject<'_>) -> anyhow::Result<Recorder> {
    let mut state = Box::<State>::default();
    let mut player = Player::start(subject, &mut state)?;
    let legend = profiling::legend(&player.game);
    let mut recorder = Recorder::start(&subject.title, legend, player.game.profiler())?;
    let mut before = allocations::count();
    player.play(subject.frames, |Player { game, screen, .. }, frame| {
        present(game, screen);
        game.end_frame(allocations::count() - before);
        recorder.frame(game.profiler(), &[]);
        if (frame + 1).is_multiple_of(PROGRESS_FRAMES) {
            console::note(format_args!("measured {} frames", frame + 1));
        }
        before = allocations::count();
    });
    if let Some(mismatch) = player.game.playback().and_then(|playback| playback.mismatch) {
        recorder.note(format!("The replay did not come out as it was recorded: {mismatch}."));
    }
    Ok(recorder)
}

/// The state's hash when the scenario ends.
pub fn final_hash(subject: &Subject<'_>) -> anyhow::Result<u64> {
    let mut state = Box::<State>::default();
    let mut player = Player::start(subject, &mut state)?;
    player.play(subject.frames, |_, _| {});
    Ok(player.game.summary().state_hash)
}

/// The frames of these indices, as PNG files.
pub fn screenshots(
    subject: &Subject<'_>,
    frames: [usize; 2],
) -> anyhow::Result<[Option<Vec<u8>>; 2]> {
    let (mut state, mut pictures) = (Box::<State>::default(), [None, None]);
    let last = frames[0].max(frames[1]) as u32;
    Player::start(subject, &mut state)?.play(last + 1, |Player { game, screen, .. }, frame| {
        for (picture, _) in pictures.iter_mut().zip(frames).filter(|&(_, at)| at == frame as usize)
        {
            present(game, screen);
            *picture = Some(png(screen));
        }
    });
    let [median, worst] = pictures.map(Option::transpose);
    Ok([median?, worst?])
}
