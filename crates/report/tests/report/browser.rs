//! The page in real Chromium, light and dark, wide and narrow, with scripts and without.

#![cfg(target_os = "linux")]

use std::path::{Path, PathBuf};

use hadal_needs::test_needs;
use hadal_report::Report;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::chromium::Chromium;
use crate::{SPIKES, estimated, modelled};

const HOSTILE_NAME: &str =
    "</title></style></script><script>alert(1)</script><img src=x><!--&amp;\"'";
const WAYS: [(u32, &str); 4] = [(1280, "light"), (1280, "dark"), (360, "light"), (360, "dark")];
/// The part of the upper chart that has the frames.
const PLOT: &str = ".u-over";

fn saved(report: &Report) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("report.html");
    std::fs::write(&page, report.html().unwrap()).unwrap();
    (folder, page)
}

/// Checks what holds for every report, and returns the findings.
fn inspect(browser: &mut Chromium, label: &str, (width, scheme): (u32, &str)) -> Value {
    browser.keep_screenshot(&format!("{label}-{width}-{scheme}.png"));
    let found = browser.evaluate(include_str!("inspect.js"));
    assert_eq!(found["faults"], json!([]), "{label}, {width} wide, {scheme}");
    assert_eq!(found["dark"], scheme == "dark");
    found
}

/// Opens `page` each of the `ways` with scripts off, and returns the last findings.
fn read_without_scripts(
    browser: &mut Chromium,
    page: &Path,
    label: &str,
    ways: &[(u32, &str)],
) -> Value {
    browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    let mut found = Value::Null;
    for &(width, scheme) in ways {
        browser.open(page, width, scheme);
        found = inspect(browser, label, (width, scheme));
    }
    found
}

#[test_needs(chromium)]
fn a_frame_is_picked_and_its_culprit_read_every_way() {
    let (mut browser, name) = (Chromium::start(), HOSTILE_NAME.repeat(2));
    let (_folder, page) = saved(&estimated(&name, 1000));
    for (width, scheme) in WAYS {
        browser.open(&page, width, scheme);
        browser.expect("#frame-title", "Frame 900: 30.000 estimated ms, 13.333 over");
        browser.expect("#frame-culprits tr", "whale");
        assert_eq!(browser.text("#frame-place"), "Depths, after a bomb");
        if width > 360 {
            browser.click(PLOT, 0.4);
        } else {
            let point = browser.point(PLOT, 0.42);
            browser.touch(&[&[point]]);
        }
        browser.expect("#frame-title", "Frame 400: 20.000");
        browser.expect("#frame-culprits tr", "eel\nsprite, sprites/eel.png\n\t15.000");
        browser.expect("#frame-culprits tr:last-child", &name);
        browser.expect("#frame-zones tr", "19.000\t+15.000");
        browser.expect("#frame-counters tr", "fish\t50");
        assert_eq!(browser.text("#frame-place"), format!("Shallows, last attack {name}"));
        let found = inspect(&mut browser, "explorer", (width, scheme));
        assert_eq!((&found["name"], &found["pictures"]), (&json!(name), &json!(12)));
    }
    let found = read_without_scripts(&mut browser, &page, "still", &WAYS[1..3]);
    assert_eq!((&found["charts"], &found["pictures"]), (&json!(3), &json!(11)));
    assert!(browser.text("#culprits").contains("sprite, sprites/whale.png"));
    assert_eq!(browser.text("#explorer"), "");
}

#[test_needs(chromium)]
fn mouse_keys_and_fingers_find_any_frame_of_a_long_run() {
    let mut browser = Chromium::start();
    let (_folder, page) = saved(&estimated("tick", 65_000));
    browser.open(&page, 1280, "light");
    browser
        .expect("#in-view", "Frames 0 to 64999: median 5.000, p95 5.000, worst 30.000 ms; 2 over");
    let [left, spike, right] =
        [0.001, SPIKES[0] as f64 / 65e3, 0.01].map(|it| browser.point(PLOT, it));
    browser.mouse("mouseMoved", &spike);
    browser.expect("#tip", "sprite eel");
    for (action, point) in
        [("mousePressed", &left), ("mouseMoved", &right), ("mouseReleased", &right)]
    {
        browser.mouse(action, point);
    }
    browser.expect("#in-view", "worst 20.000 ms; 1 over");
    for (key, frame) in [("w", 400), ("ArrowRight", 401), ("n", 900), ("n", 400), ("End", 64_999)] {
        browser.press(key);
        browser.expect("#frame-title", &format!("Frame {frame}:"));
    }
    browser.expect("#frame-culprits tr", "reef");

    browser.click(".cards a", 0.5);
    browser.expect("#in-view", "Frames 600 to 1199:");
    browser.press("ArrowUp");
    browser.expect("#in-view", "Frames 750 to 1049:");
    let [a, b, c] = [0.0, 0.4, 0.6].map(|along| browser.point(PLOT, along));
    browser.touch(&[&[a.clone(), b], &[a, c]]);
    browser.expect("#in-view", "Frames 750 to 949:");
    browser.click("#frame-culprits button", 0.5);
    assert_eq!(
        browser.evaluate("document.getElementById('track').selectedOptions[0].text"),
        "sprite whale"
    );

    browser.open(&page.with_file_name("report.html#frame=12345"), 1280, "light");
    browser.expect("#frame-title", "Frame 12345: 5.000");
}

#[test_needs(chromium)]
fn a_hostile_name_stays_text_and_breaks_no_layout() {
    let name = HOSTILE_NAME.repeat(2);
    let (_folder, page) = saved(&modelled(&name, 4_440_000));
    let found = read_without_scripts(&mut Chromium::start(), &page, "hostile", &WAYS[1..3]);
    assert_eq!(found["name"], name);
    assert_eq!(found["verdict"], "Over budget by 3.33 ms");
    assert_eq!((&found["charts"], &found["pictures"]), (&json!(3), &json!(0)));
}

#[test_needs(chromium)]
fn the_published_report_shows_everything() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/budget.html");
    let found = read_without_scripts(
        &mut Chromium::start(),
        &page.canonicalize().unwrap(),
        "published",
        &WAYS,
    );
    assert!(found["verdict"].as_str().unwrap().starts_with("Within budget"));
    assert!(found["charts"] == 15 && found["pictures"].as_u64() >= Some(10));
}
