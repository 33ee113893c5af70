//! `hadal sim`, and the command line as a whole.

use tempfile::tempdir;

use crate::program::{expect, hadal, sim};

#[test]
fn bot_clears_stage_one_with_no_allocation() {
    let dir = tempdir().unwrap();
    let run = sim(dir.path(), "--stage 1 --bot --invincible --data-dir data");
    assert_eq!((&run["outcome"], &run["allocations"]), (&"cleared".into(), &0.into()));
    assert_eq!(run["refused_spawns"], 0);
    assert!(run["peak_bullets"].as_u64() > Some(100) && run["score"].as_u64() > Some(0));
    assert_eq!(dir.path().read_dir().unwrap().count(), 0, "only the window writes data");
}

#[test]
fn hash_follows_the_seed_but_not_drawing_or_sound() {
    let dir = tempdir().unwrap();
    let hash = |flags| {
        sim(dir.path(), &format!("--stage sprint --bot --frames 500 {flags}"))["state_hash"].clone()
    };
    assert_eq!(hash(""), hash("--no-render"));
    assert_ne!(hash(""), hash("--seed 1"));
}

#[test]
fn sprint_ends_at_30_kills_the_first_death_or_900_frames() {
    let dir = tempdir().unwrap();
    let run = |flags| sim(dir.path(), &format!("--stage sprint --no-render {flags}"));
    let (won, lost, idle) = (run("--bot --invincible"), run(""), run("--invincible"));
    assert!(won["kills"].as_u64() >= Some(30) && won["frames"].as_u64() < Some(900), "{won}");
    assert_eq!((&lost["outcome"], &lost["deaths"]), (&"game_over".into(), &1.into()));
    assert_eq!((&idle["frames"], &idle["kills"]), (&900.into(), &0.into()));
}

#[test]
fn run_is_written_as_png_gif_and_wav() {
    let dir = tempdir().unwrap();
    let run = sim(
        dir.path(),
        "--stage sprint --bot --frames 240 --screenshot a.png --gif a.gif --wav a.wav",
    );
    assert_eq!((&run["outcome"], &run["frames"]), (&"running".into(), &240.into()));
    assert_eq!(image::image_dimensions(dir.path().join("a.png")).unwrap(), (480, 272));
    let gif = gif::Decoder::new(std::fs::File::open(dir.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!(gif.into_iter().count(), 80);
    let samples: Vec<i16> =
        hound::WavReader::open(dir.path().join("a.wav")).unwrap().samples().flatten().collect();
    let loudest = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
    assert_eq!(samples.len(), 240 * 800 * 2);
    assert!((3000..32_700).contains(&loudest), "{loudest}");
}

#[test]
fn bad_usage_names_its_cause_and_exits_with_2() {
    let dir = tempdir().unwrap();
    let cases = [
        ("sim --stage 99", "there is no stage `99`"),
        ("sim --stage 0", "there is no stage `0`"),
        ("sim --ship 0", "ships go from 1 to 3"),
        ("sim --difficulty tough", "abyssal"),
        ("--stage 1 sim", "options go after its name"),
        ("--stage 99", "there is no stage `99`"),
        ("sim --frames many", "--frames"),
        ("sim --screenshot no/such/folder.png", "cannot write no/such/folder.png"),
        ("sim --replay r --stage 1", "cannot be used with"),
        ("sim --mod nowhere", "nowhere: error: there is no such folder"),
    ];
    for (arguments, cause) in cases {
        let (out, errors) = expect(2, &mut hadal(dir.path(), arguments));
        assert!(out.is_empty() && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn gif_that_would_be_empty_gets_the_last_frame() {
    let dir = tempdir().unwrap();
    sim(dir.path(), "--frames 9 --gif-from 99 --gif a.gif");
    let gif = gif::Decoder::new(std::fs::File::open(dir.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!(gif.into_iter().flatten().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_sim() {
    let dir = tempdir().unwrap();
    let (_, errors) = expect(
        2,
        hadal(dir.path(), "--data-dir data").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"),
    );
    assert!(errors.contains("no display") && errors.contains("hadal sim"), "{errors}");
}
