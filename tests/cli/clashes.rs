//! No output may be an input or another output, under any name.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;

use crate::program::{expect, hadal};

/// A folder with a mod `m`, its pack `k`, a replay `r`, and another in `out/trace.json`.
fn folder() -> TempDir {
    let dir = tempdir().unwrap();
    fs::create_dir(dir.path().join("out")).unwrap();
    let record = "sim --frames 9 --record";
    for arguments in [
        "mod new m",
        "mod pack m --out k",
        &format!("{record} r"),
        &format!("{record} out/trace.json"),
    ] {
        expect(0, &mut hadal(dir.path(), arguments));
    }
    dir
}

fn contents(dir: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = WalkDir::new(dir).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[track_caller]
fn refuses(dir: &Path, cases: &[&str]) {
    let before = contents(dir);
    for arguments in cases {
        let (out, errors) = expect(2, hadal(dir, arguments).env_remove("DISPLAY"));
        assert!(out.is_empty() && errors.contains("are the same file"), "{arguments}: {errors}");
        assert!(contents(dir) == before, "{arguments} changed a file");
    }
}

#[test]
fn output_that_is_an_input_or_another_output_is_refused() {
    let dir = folder();
    fs::copy(dir.path().join("k"), dir.path().join("out/frames.csv")).unwrap();
    refuses(
        dir.path(),
        &[
            "replay verify r --gif r",
            "replay verify r --wav ./m/../r",
            "sim --replay r --screenshot r",
            "sim --frames 9 --record a --gif a",
            "sim --frames 9 --wav a --screenshot m/../a",
            "sim --frames 9 --record r --wav r",
            "sim --frames 9 --mod k --record k",
            "sim --frames 9 --mod m --gif m/mod.toml",
            "mod pack m --out m/stages/starter.toml",
            "pattern view m/patterns/starter_fan.xml --frames 9 --gif m/patterns/starter_fan.xml",
            "balance --stage sprint --seeds 0 --mod k --inputs k",
            "profile --replay out/trace.json --out out",
            "profile --capture out/trace.json --out out",
            "profile --baseline out/trace.json --out out",
            "profile --guest k --plugin k --target out/trace.json --out out",
            "play --data-dir none --mod out/frames.csv --profile out",
        ],
    );
}

#[test]
#[cfg(unix)]
fn links_hide_no_clash() {
    use std::os::unix::fs::symlink;

    let dir = folder();
    let dir = dir.path();
    fs::hard_link(dir.join("r"), dir.join("hard")).unwrap();
    fs::hard_link(dir.join("m/mod.toml"), dir.join("source")).unwrap();
    for (target, link) in [("r", "soft"), ("unmade", "dangling"), (".", "here")] {
        symlink(target, dir.join(link)).unwrap();
    }
    refuses(
        dir,
        &[
            "replay verify r --gif hard",
            "replay verify soft --gif r",
            "replay verify r --gif here/soft",
            "mod pack m --out source",
            "sim --frames 9 --record dangling --gif unmade",
            "sim --frames 9 --record here/a --gif a",
        ],
    );
    expect(0, &mut hadal(dir, "sim --frames 9 --record /dev/null --gif /dev/null"));
}

#[test]
fn output_that_the_results_are_sent_to_is_refused() {
    let dir = folder();
    let results = fs::File::create(dir.path().join("a")).unwrap();
    let errors = expect(2, hadal(dir.path(), "sim --frames 9 --record a").stdout(results)).1;
    assert!(errors.contains("standard output"), "{errors}");
}

#[test]
fn pack_or_picture_inside_its_mod_can_be_made_again() {
    let dir = folder();
    fs::create_dir(dir.path().join("m/shots")).unwrap();
    for _ in 0..2 {
        expect(0, &mut hadal(dir.path(), "mod pack m --out m/m.pack"));
        for picture in ["m/shot.png", "m/shots/a.png", "m/stages/starter.png"] {
            let arguments = format!("sim --frames 9 --mod m --screenshot {picture}");
            expect(0, &mut hadal(dir.path(), &arguments));
        }
    }
    fs::create_dir_all(dir.path().join("m/Sprites/new")).unwrap();
    fs::copy(dir.path().join("m/shot.png"), dir.path().join("m/Sprites/new/a.png")).unwrap();
    refuses(dir.path(), &["sim --frames 9 --mod m --screenshot m/Sprites/new/a.png"]);
}
