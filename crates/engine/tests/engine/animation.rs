//! The animator.

use hadal_engine::animation::{Animator, frame_at};
use hadal_engine::pack::clips::{Clip, ClipId, Clips};
use hadal_engine::pack::{Name, Span};

const SWIM: ClipId = ClipId(0);
const BITE: ClipId = ClipId(1);
const BURST: ClipId = ClipId(2);

const fn clip(first: u32, count: u32, hold_ticks: u8, looping: u8, next: ClipId) -> Clip {
    Clip {
        name: Name::NONE,
        sprite: Name::NONE,
        steps: Span { first, count },
        next,
        hold_ticks,
        looping,
    }
}

const CLIPS: Clips<'_> = Clips {
    clips: &[
        clip(0, 3, 2, 1, ClipId::NONE),
        clip(3, 2, 1, 0, SWIM),
        clip(5, 2, 1, 0, ClipId::NONE),
    ],
    steps: &[0, 1, 2, 10, 11, 20, 21],
};

/// The frames shown after each tick, given each tick's requests.
fn frames(start: ClipId, ticks: &[&[ClipId]]) -> Vec<u16> {
    let mut animator = Animator::new(start);
    let shown = ticks.iter().map(|requests| {
        requests.iter().for_each(|&clip| animator.request(clip));
        animator.advance(&CLIPS);
        animator.frame(&CLIPS)
    });
    shown.collect()
}

#[test]
fn asking_again_for_a_loop_does_not_restart_it() {
    assert_eq!(frames(SWIM, &[&[SWIM][..]; 7]), [0, 1, 1, 2, 2, 0, 0]);
    assert_eq!([1, 2, 5, 6].map(|tick| frame_at(&CLIPS, SWIM, tick)), [0, 1, 2, 0]);
}

#[test]
fn asking_again_for_a_one_shot_restarts_it() {
    assert_eq!(frames(BITE, &[&[], &[BITE], &[]]), [11, 10, 11]);
}

#[test]
fn last_request_of_a_frame_wins() {
    assert_eq!(frames(SWIM, &[&[], &[BITE, SWIM], &[BITE, BURST, ClipId::NONE]]), [0, 1, 20]);
}

#[test]
fn one_shot_leads_to_the_clip_it_names_or_rests_on_its_last_frame() {
    assert_eq!(frames(BITE, &[&[][..]; 4]), [11, 0, 0, 1]);
    let mut burst = Animator::new(BURST);
    assert_eq!([(); 3].map(|()| burst.advance(&CLIPS)), [true, false, false]);
    assert_eq!(burst.frame(&CLIPS), 21);
}
