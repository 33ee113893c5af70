//! The table from buttons to commands.

use hadal_engine::input::{Bindings, Button, RebindError};

fn bindings() -> Bindings<3> {
    let mut bindings = Bindings::new();
    bindings.set(0, &[Button::Z, Button::Space, Button::PadSouth, Button::MouseLeft]);
    bindings.set(1, &[Button::X, Button::PadEast]);
    bindings
}

#[test]
fn any_bound_button_gives_its_command() {
    let commands = |down: &[Button]| bindings().commands(down.iter().copied().collect());
    assert_eq!(
        [
            commands(&[Button::Q]),
            commands(&[Button::Space]),
            commands(&[Button::PadEast, Button::Z])
        ],
        [0, 1, 3]
    );
}

#[test]
fn rebinding_replaces_a_button_of_the_same_device_only() {
    let mut bindings = bindings();
    bindings.rebind(1, Button::PadNorth).unwrap();
    assert_eq!(bindings.of(1), [Button::PadNorth, Button::X]);
}

#[test]
fn taking_another_commands_last_key_swaps_or_is_refused() {
    let mut bindings = bindings();
    bindings.rebind(0, Button::X).unwrap();
    assert_eq!((bindings.of(0)[0], bindings.of(1)), (Button::X, &[Button::PadEast, Button::Z][..]));
    let before = bindings.clone();
    assert_eq!(bindings.rebind(2, Button::PadEast), Err(RebindError::LastButton));
    assert_eq!(bindings.rebind(3, Button::Q), Err(RebindError::NoRoom));
    assert_eq!(bindings, before);
}
