//! The walls inside `src/`, which the compiler does not keep: within a crate, any module may use any.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 12] = [
    "assets", "capacity", "kinds", "scratch", "zones", "sim", "bot", "view", "formats", "run",
    "ui", "game",
];

fn sources(path: PathBuf) -> Vec<(PathBuf, String)> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_none() => sources(path.with_extension("rs")),
        Err(_) => {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            vec![(path, code.collect::<Vec<_>>().join("\n"))]
        }
    }
}

fn layer(name: &str) -> Vec<(PathBuf, String)> {
    sources(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name))
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

/// What follows each `crate::`: one name, or each of a group's.
fn used_from_root(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|path| {
        let group = path.strip_prefix('{').and_then(|group| group.split_once('}'));
        let paths = group.map_or(vec![path], |(group, _)| group.split(',').collect());
        paths.into_iter().filter_map(|path| words(path).next())
    })
}

#[test]
fn folders_depend_one_way() {
    for (height, name) in LAYERS.into_iter().enumerate() {
        for (path, code) in layer(name) {
            for used in used_from_root(&code) {
                assert!(LAYERS[..=height].contains(&used), "{} uses `{used}`", path.display());
            }
        }
    }
}

#[test]
fn simulation_cannot_reach_media_sound_or_the_screen() {
    const BARRED: [&str; 8] =
        ["Pack", "pack", "pack_bytes", "audio", "graphics", "raster", "Devices", "Clock"];
    let is_test = |path: &Path| path.iter().rev().take(2).any(|name| name == "tests");
    for (path, code) in layer("sim").into_iter().filter(|(path, _)| !is_test(path)) {
        let found = words(&code).find(|word| BARRED.contains(word));
        assert_eq!(found, None, "{}", path.display());
    }
}

#[test]
fn simulation_is_stepped_in_one_place() {
    let steps =
        |name| layer(name).iter().map(|(_, code)| code.matches("sim.step(").count()).sum::<usize>();
    assert_eq!(["bot", "view", "formats", "run", "ui", "game"].map(steps), [0, 0, 0, 1, 0, 0]);
}
