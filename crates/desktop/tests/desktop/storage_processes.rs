//! Stored files, with other processes that are killed, compete, or run out of room.
//! Each test starts a copy of itself, which finds its part in the environment.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use hadal_desktop::storage::{Storage, Trouble};
use hadal_xvfb::{Process, wait_for};
use tempfile::TempDir;

use crate::scores::{Scores, load, save, troubles};

/// In a copy: the path to work on and the number that it was given.
fn part() -> Option<(PathBuf, u64)> {
    Some((env::var_os("PART_PATH")?.into(), env::var("PART_NUMBER").ok()?.parse().ok()?))
}

fn start_with(mut program: Command, test: &str, path: &Path, number: u64) -> Process {
    program.args(["--exact", &format!("storage_processes::{test}"), "--nocapture"]);
    program.env("PART_PATH", path).env("PART_NUMBER", number.to_string());
    Process(program.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap())
}

fn start(test: &str, path: &Path, number: u64) -> Process {
    start_with(Command::new(env::current_exe().unwrap()), test, path, number)
}

/// Saves each score by itself, so that only merging keeps the earlier ones, and then names it.
fn save_each(path: &Path, scores: impl Iterator<Item = u64>) {
    let storage = Storage::new();
    let file = storage.file(path, Scores::default());
    for score in scores {
        file.save(&Scores::of([score]));
        file.flush();
        assert_eq!(troubles(&storage), []);
        // In one write, so that a kill cannot cut the number short.
        io::stderr().write_all(format!("{score}\n").as_bytes()).unwrap();
    }
}

#[test]
fn killed_200_times_in_mid_save_loses_no_stored_score() {
    const SCORES_PER_LIFE: u64 = 1_000_000;
    if let Some((path, first)) = part() {
        return save_each(&path, first..first + SCORES_PER_LIFE);
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("scores");
    let (mut stored, mut kills_with_a_draft) = (Scores::default(), 0);
    for life in 0..200 {
        let test = "killed_200_times_in_mid_save_loses_no_stored_score";
        let mut child = start(test, &path, life * SCORES_PER_LIFE);
        let lines = BufReader::new(child.0.stderr.take().unwrap()).lines();
        let mut named = lines.map(|line| line.unwrap().parse::<u64>().unwrap());
        stored.0.insert(named.next().unwrap());
        // From here on it does nothing but save; the delay moves the kill through the steps.
        thread::sleep(Duration::from_micros(life * 17));
        drop(child);
        stored.0.extend(named);
        let drafts = ["scores.new", "scores.bak.new"].map(|name| folder.path().join(name));
        kills_with_a_draft += u32::from(drafts.iter().any(|draft| draft.exists()));
        let (loaded, told) = load(&path);
        assert_eq!(told, [], "after kill {life}");
        assert!(loaded.unwrap().0.is_superset(&stored.0), "after kill {life}");
    }
    eprintln!("{kills_with_a_draft} of 200 kills left a half-made file");
    assert!(kills_with_a_draft > 0, "no kill fell inside a write");
}

#[test]
fn copies_running_at_once_lose_no_score() {
    if let Some((path, first)) = part() {
        return save_each(&path, first..first + 40);
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("scores");
    let copies =
        [0, 40, 80].map(|first| start("copies_running_at_once_lose_no_score", &path, first));
    for mut copy in copies {
        assert!(copy.0.wait().unwrap().success());
    }
    assert_eq!(load(&path), (Some(Scores::of(0..120)), vec![]));
}

#[cfg(unix)]
#[test]
fn full_disk_gives_messages_and_keeps_the_old_file() {
    if let Some((path, _)) = part() {
        assert_eq!(save(&path, 0..5000), [Trouble::NotSaved]);
        let storage = Storage::new();
        let stream = storage.stream(path.parent().unwrap());
        stream.begin("replay");
        stream.append(&[7; 5000]);
        drop(stream);
        return assert_eq!(troubles(&storage), [Trouble::NotSaved]);
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("scores");
    save(&path, [1]);
    // With a limit on file size, a write stops partway and fails, as on a full disk.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#]);
    limited.arg(env::current_exe().unwrap());
    let mut child =
        start_with(limited, "full_disk_gives_messages_and_keeps_the_old_file", &path, 0);
    assert!(child.0.wait().unwrap().success());
    assert_eq!(load(&path), (Some(Scores::of([1])), vec![]));
    assert!(!folder.path().join("scores.new").exists());
    assert!((1..5000).contains(&fs::read(folder.path().join("replay")).unwrap().len()));
}

#[test]
fn stream_is_a_true_prefix_after_a_kill() {
    if let Some((folder, _)) = part() {
        let stream = Storage::new().stream(&folder);
        stream.begin("replay");
        for number in 0..100_000u32 {
            stream.append(&number.to_le_bytes());
            thread::sleep(Duration::from_micros(100));
        }
        return;
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("replay");
    let mut child = start("stream_is_a_true_prefix_after_a_kill", folder.path(), 0);
    wait_for("the file to grow", || fs::metadata(&path).is_ok_and(|file| file.len() >= 1000));
    assert!(child.0.try_wait().unwrap().is_none(), "it was written only at exit");
    drop(child);
    let bytes = fs::read(path).unwrap();
    assert!(bytes.iter().copied().eq((0..).flat_map(u32::to_le_bytes).take(bytes.len())));
}
