//! The real window, on a virtual display, with real key and mouse events.

use std::process::Command;

use hadal_desktop::{Pacer, Scaling, Window, WindowError, WindowOptions};
use hadal_engine::input::{Button, Buttons, Devices};
use hadal_needs::test_needs;
use hadal_xvfb::{Display, Openbox, Picture, WindowId, wait_for};

use crate::allocations_in;

const SCREEN: [usize; 2] = [1600, 900];

fn host(test: &str, openbox: Openbox, body: impl FnOnce(&Display)) {
    Display::host(&format!("window::{test}"), SCREEN, openbox, body);
}

/// Every pixel of the test card differs from every other, and from black.
fn card(x: usize, y: usize) -> u32 {
    (y * 480 + x + 1) as u32 * 127
}

fn open(display: &Display, title: &str, options: WindowOptions) -> (Window, WindowId) {
    let mut window = Window::open(title, options).unwrap();
    for (index, pixel) in window.frame_mut().iter_mut().enumerate() {
        *pixel = card(index % 480, index / 480);
    }
    (window, display.window(title))
}

fn scale(scale: u32) -> WindowOptions {
    WindowOptions::new(Some(scale), false)
}

/// Waits until the window has this size and shows the card, centred on black, to the pixel.
#[track_caller]
fn expect_card(display: &Display, window: &mut Window, id: &WindowId, size: [usize; 2], by: usize) {
    window.set_scaling(Scaling::Integer);
    let [width, height] = size;
    let [left, top] = [(width - 480 * by) / 2, (height - 272 * by) / 2];
    let pixel = |index: usize| {
        let [x, y] =
            [(index % width).wrapping_sub(left) / by, (index / width).wrapping_sub(top) / by];
        if x < 480 && y < 272 { card(x, y) } else { 0 }
    };
    let expected = Picture { width, pixels: (0..width * height).map(pixel).collect() };
    display.screenshot_when(id, "the test card", |shot| {
        window.present();
        *shot == expected
    });
}

fn down(window: &mut Window) -> Vec<Button> {
    window.poll().buttons.iter().collect()
}

#[test_needs(xvfb)]
fn picture_is_sharp_and_centred_and_the_pointer_true_at_any_size() {
    host("picture_is_sharp_and_centred_and_the_pointer_true_at_any_size", Openbox::No, |display| {
        let (mut window, id) = open(display, "sizes", WindowOptions::default());
        expect_card(display, &mut window, &id, [960, 544], 2);
        display.xdotool(&["windowmove", &id.0, "10", "20"]);
        for (size, by) in [([1501, 833], 3), ([1439, 870], 2), ([481, 700], 1)] {
            let [width, height] = size.map(|side: usize| side.to_string());
            display.xdotool(&["windowsize", &id.0, &width, &height]);
            expect_card(display, &mut window, &id, size, by);
            let corner = [10 + (size[0] - 480 * by) / 2, 20 + (size[1] - 272 * by) / 2];
            for (offset, pixel) in [(-1, -1), (0, 0), (200 * by as isize - 1, 199)] {
                let [x, y] = corner.map(|at| (at as isize + offset).to_string());
                display.xdotool(&["mousemove", &x, &y]);
                assert_eq!(window.poll().pointer, Some([pixel; 2]), "{size:?}");
            }
        }
    });
}

#[test_needs(xvfb)]
fn scale_is_held_to_what_the_screen_can_show() {
    host("scale_is_held_to_what_the_screen_can_show", Openbox::No, |display| {
        for (asked, got) in [(0, 1), (3, 3), (u32::MAX, 3)] {
            let (_window, id) = open(display, &format!("scale {asked}"), scale(asked));
            assert_eq!(display.bounds(&id)[2..], [480 * got, 272 * got]);
        }
    });
}

#[test_needs(xvfb)]
fn press_is_in_the_next_poll_and_a_tap_counts_once() {
    host("press_is_in_the_next_poll_and_a_tap_counts_once", Openbox::No, |display| {
        let (mut window, _) = open(display, "keys", scale(1));
        display.xdotool(&["keydown", "Left", "keydown", "Shift_L"]);
        for _ in 0..2 {
            assert_eq!(down(&mut window), [Button::Left, Button::LeftShift]);
        }
        display.xdotool(&["keyup", "Left", "keyup", "Shift_L"]);
        assert_eq!(down(&mut window), []);

        display.xdotool(&["key", "z", "7", "Return", "F11"]);
        // Presenting handles events too, and must not swallow them.
        window.present();
        assert_eq!(down(&mut window), [Button::Z, Button::Digit7, Button::F11, Button::Enter]);
        assert_eq!(down(&mut window), []);

        display.xdotool(&["click", "1", "mousedown", "3"]);
        assert_eq!(down(&mut window), [Button::MouseLeft, Button::MouseRight]);
        assert_eq!(down(&mut window), [Button::MouseRight]);
        assert!(!window.poll().unfocused, "with no window manager there is no focus to lose");
    });
}

#[test_needs(xvfb)]
fn losing_focus_releases_held_keys() {
    host("losing_focus_releases_held_keys", Openbox::Yes, |display| {
        let (_other, other_id) = open(display, "other", scale(1));
        let (mut window, id) = open(display, "game", scale(1));
        display.xdotool(&["windowactivate", "--sync", &id.0, "keydown", "x"]);
        wait_for("the key", || down(&mut window) == [Button::X]);

        display.xdotool(&["windowactivate", "--sync", &other_id.0, "keyup", "x"]);
        wait_for("the loss of focus", || window.poll().unfocused);
        let Devices { buttons, unfocused, .. } = window.poll();
        assert_eq!((buttons, unfocused), (Buttons::NONE, true));

        display.xdotool(&["windowactivate", "--sync", &id.0]);
        wait_for("the focus", || !window.poll().unfocused);
        assert_eq!(down(&mut window), []);
    });
}

#[test_needs(xvfb)]
fn clicks_arrive_and_closing_is_noticed_under_a_window_manager() {
    host("clicks_arrive_and_closing_is_noticed_under_a_window_manager", Openbox::Yes, |display| {
        let (mut window, id) = open(display, "closing", scale(1));
        display.xdotool(&["windowactivate", "--sync", &id.0]);
        display.xdotool(&["mousemove", "--window", &id.0, "100", "100", "click", "1"]);
        wait_for("the click", || down(&mut window) == [Button::MouseLeft]);
        assert!(window.is_open());
        display.xdotool(&["key", "alt+F4"]);
        wait_for("the window to close", || {
            window.poll();
            !window.is_open()
        });
    });
}

fn full_screen_and_back(display: &Display) {
    let options = WindowOptions::new(Some(2), true);
    let (mut window, id) = open(display, "full", options);
    for _ in 0..2 {
        window.set_fullscreen(true);
        expect_card(display, &mut window, &id, SCREEN, 3);
        window.set_fullscreen(false);
        expect_card(display, &mut window, &id, [960, 544], 2);
    }
}

#[test_needs(xvfb)]
fn full_screen_covers_the_screen_and_returns() {
    host("full_screen_covers_the_screen_and_returns", Openbox::Yes, full_screen_and_back);
}

#[test_needs(xvfb)]
fn full_screen_needs_no_window_manager() {
    host("full_screen_needs_no_window_manager", Openbox::No, full_screen_and_back);
}

#[test_needs(xvfb)]
fn full_screen_is_filled_to_its_corners_and_the_pointer_stays_true() {
    let name = "window::full_screen_is_filled_to_its_corners_and_the_pointer_stays_true";
    Display::host(name, [1360, 768], Openbox::Yes, |display| {
        let (mut window, id) = open(display, "filled", WindowOptions::new(None, true));
        display.screenshot_when(&id, "the middle of every pixel, unblended", |shot| {
            window.present();
            let is_shown = |(x, y): (usize, usize)| {
                shot.pixel((2 * x + 1) * 1360 / 960, (2 * y + 1) * 768 / 544) == card(x, y)
            };
            (shot.width, shot.height()) == (1360, 768)
                && (0..480 * 272).map(|at| (at % 480, at / 480)).all(is_shown)
        });
        for (x, y, pixel) in
            [("0", "0", [0, 0]), ("680", "96", [240, 34]), ("1359", "767", [479, 271])]
        {
            display.xdotool(&["mousemove", x, y]);
            assert_eq!(window.poll().pointer, Some(pixel));
        }
    });
}

#[test_needs(xvfb)]
fn full_screen_hides_a_resting_pointer_and_holds_off_the_screen_saver() {
    let name = "full_screen_hides_a_resting_pointer_and_holds_off_the_screen_saver";
    host(name, Openbox::Yes, |display| {
        let (mut window, _) = open(display, "idle", scale(3));
        let rest = |window: &mut Window| (0..150).for_each(|_| _ = window.poll());
        display.start_screen_saver();
        rest(&mut window);
        assert!(display.shows_pointer() && display.shows_screen_saver());

        window.set_fullscreen(true);
        wait_for("the pointer to go", || {
            rest(&mut window);
            !display.shows_pointer()
        });
        display.start_screen_saver();
        wait_for("the screen saver to go", || {
            rest(&mut window);
            !display.shows_screen_saver()
        });
        display.xdotool(&["mousemove_relative", "9", "9"]);
        window.poll();
        wait_for("the pointer to come back", || display.shows_pointer());
    });
}

#[test_needs(xvfb)]
fn picture_shows_where_the_server_shares_no_memory() {
    const NAME: &str = "picture_shows_where_the_server_shares_no_memory";
    host(NAME, Openbox::No, |display| {
        // A display with anything before its colon is taken for another machine's.
        if display.name().starts_with(':') {
            let mut copy = Command::new(std::env::current_exe().unwrap());
            copy.args(std::env::args().skip(1)).env("DISPLAY", format!("unix{}", display.name()));
            let output = copy.output().unwrap();
            return assert!(output.status.success(), "{output:?}");
        }
        let (mut window, id) = open(display, "unshared", scale(2));
        expect_card(display, &mut window, &id, [960, 544], 2);
        assert_eq!(allocations_in(|| window.present()), 1, "docs/desktop.md gives this figure");
    });
}

#[test_needs(xvfb)]
fn frames_allocate_nothing() {
    host("frames_allocate_nothing", Openbox::No, |display| {
        let (mut window, _) = open(display, "frames", scale(2));
        let (mut pacer, mut frames_with_input) = (Pacer::new(), 0);
        for frame in 0..120 {
            if frame % 12 == 0 {
                display.xdotool(&["key", "z", "mousemove_relative", "1", "1", "click", "1"]);
            }
            let before_presenting = allocations_in(|| {
                pacer.wait();
                frames_with_input += u32::from(window.poll().buttons != Buttons::NONE);
                window.frame_mut().fill(frame);
                window.set_fullscreen(false);
            });
            assert_eq!((before_presenting, allocations_in(|| window.present())), (0, 0));
        }
        assert_eq!(frames_with_input, 10);
    });
}

#[test]
fn missing_display_is_told_apart() {
    if std::env::var_os("DISPLAY").is_none() {
        let error = Window::open("none", WindowOptions::default()).err();
        return assert_eq!(error, Some(WindowError::NoDisplay));
    }
    let mut copy = Command::new(std::env::current_exe().unwrap());
    copy.args(["--exact", "window::missing_display_is_told_apart"]).env_remove("DISPLAY");
    assert!(String::from_utf8_lossy(&copy.output().unwrap().stdout).contains(" 1 passed"));
}
