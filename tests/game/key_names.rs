//! Prompts and typing on a keyboard that is not laid out as a US one.

use hadal::Command;
use hadal::engine::game::Game;
use hadal::engine::input::{Button as B, Layout};

use crate::sitting::Sitting;

/// V and Z have changed places.
fn swapped() -> Layout {
    let place = |key| match key {
        B::Z => B::V,
        B::V => B::Z,
        other => other,
    };
    Layout::from_fn(|key| Layout::US.label(place(key))).unwrap()
}

#[test]
fn prompts_name_a_key_by_what_is_printed_on_it() {
    for scene in ["hangar", "how_to_play"] {
        let picture = |fire, layout| {
            let mut sitting = Sitting::at(scene);
            sitting.game.settings_mut().bindings.set(Command::Fire as usize, &[fire]);
            sitting.game.set_layout(&layout);
            sitting.hold(&[], 60);
            sitting.picture()
        };
        let relabelled = picture(B::Z, swapped());
        assert!(relabelled == picture(B::V, Layout::US) && relabelled != picture(B::Z, Layout::US));
    }
}

#[test]
fn key_with_a_label_that_the_font_lacks_is_not_named_as_another() {
    let picture = |layout: Layout| {
        let mut sitting = Sitting::at("hangar");
        sitting.game.set_layout(&layout);
        sitting.hold(&[], 60);
        sitting.picture()
    };
    let accented = |key| if key == B::Z { Some('à') } else { Layout::US.label(key) };
    assert!(picture(Layout::from_fn(accented).unwrap()) != picture(Layout::US));
}

#[test]
fn name_is_typed_by_what_is_printed_on_the_keys() {
    let mut sitting = Sitting::new();
    sitting.game.set_layout(&swapped());
    sitting.score_in(sitting.sprint());
    sitting.press(&[B::V, B::Digit7, B::Period, B::Enter]);
    assert_eq!(sitting.game.settings().name.as_str(), "Z7.");
}

#[test]
fn hyphen_and_full_stop_are_typed_where_azerty_has_them() {
    let azerty = Layout::from_fn(|key| match key {
        B::Digit6 => Some('-'),
        B::Minus => Some(')'),
        B::Semicolon => Some('m'),
        B::M => Some(','),
        B::Comma => Some(';'),
        B::Period => Some(':'),
        _ => Layout::US.label(key),
    });
    for (layout, name) in [(azerty.unwrap(), "-.6"), (Layout::US, "66A")] {
        let mut sitting = Sitting::new();
        sitting.game.set_layout(&layout);
        sitting.score_in(sitting.sprint());
        sitting.press(&[B::Digit6]);
        for key in [B::Comma, B::Digit6] {
            sitting.hold(&[B::LeftShift, key], 1);
        }
        sitting.press(&[B::Enter]);
        assert_eq!(sitting.game.settings().name.as_str(), name);
    }
}
