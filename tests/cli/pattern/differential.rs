//! Compares every shot of `hadal pattern trace` with libbulletml's, through `oracle.cpp`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use hadal_needs::test_needs;

use super::{hadal_pattern, outcome};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const FRAMES: &str = "600";
const RANKS: [&str; 3] = ["0", "0.5", "1"];
const RAND: &str = "0.5";
const TARGET: [&str; 2] = ["0", "100"];

/// The oracle program.
static ORACLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bulletml-oracle");
    let source = Path::new(ROOT).join("tests/cli/pattern/oracle.cpp");
    let (status, _, errors) = outcome(
        Command::new("c++").arg("-std=c++20").arg(source).args(["-lbulletml", "-o"]).arg(&program),
    );
    assert_eq!(status, Some(0), "{errors}");
    program
});

fn xml_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| xml_files(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().is_some_and(|end| end == "xml").then(|| path.into()))
        }
    }
}

/// Frame, x, y, direction and speed.
type Row = [f64; 5];

fn rows(command: &mut Command) -> Vec<Row> {
    let (status, csv, errors) = outcome(command);
    assert_eq!((status, errors.as_str()), (Some(0), ""), "{command:?}");
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<_>>();
    csv.lines().skip(1).map(|line| row(line).try_into().unwrap()).collect()
}

fn agree([frame, _, _, direction, speed]: Row, theirs: Row) -> bool {
    const LAST_DIGIT: f64 = 0.0011;
    let turn = (direction - theirs[3] + 180.0).rem_euclid(360.0) - 180.0;
    let speed_tolerance = (theirs[4].abs() / 100.0).max(LAST_DIGIT);
    frame == theirs[0] && turn.abs() <= 0.5 && (speed - theirs[4]).abs() <= speed_tolerance
}

/// How many shots agree over all ranks, or the first that does not.
fn compare(file: &Path) -> Result<usize, String> {
    let mut shots = 0;
    for rank in RANKS {
        let options =
            ["--frames", FRAMES, "--rank", rank, "--rand", RAND, "--target", &TARGET.join(",")];
        let ours = rows(hadal_pattern().arg("trace").arg(file).args(options));
        let theirs = rows(Command::new(&*ORACLE).arg(file).args([FRAMES, rank, RAND]).args(TARGET));
        let same =
            ours.iter().zip(&theirs).take_while(|(ours, theirs)| agree(**ours, **theirs)).count();
        if same < ours.len().max(theirs.len()) {
            let (ours, theirs) = (ours.get(same), theirs.get(same));
            return Err(format!("{}, rank {rank}: {ours:?}, not {theirs:?}", file.display()));
        }
        shots += same;
    }
    Ok(shots)
}

#[test_needs(bulletml, shared)]
fn rrootage_s_patterns_fire_as_in_libbulletml() {
    let files = xml_files(&Path::new(ROOT).join("../shared/bulletml/rrootage"));
    let results: Vec<_> = files.iter().map(|file| compare(file)).collect();
    let disagreements: Vec<_> = results.iter().filter_map(|result| result.clone().err()).collect();
    println!("{} shots agree", results.iter().flatten().sum::<usize>());
    assert_eq!(files.len(), 68);
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}

/// rRootage has no `accel`, no horizontal file and no bullet with two actions.
#[test_needs(bulletml)]
fn the_rest_of_the_language_fires_as_in_libbulletml() {
    let vertical = Path::new(ROOT).join("tests/cli/pattern/corners.xml");
    let folder = tempfile::tempdir().unwrap();
    let horizontal = folder.path().join("horizontal.xml");
    let text = fs::read_to_string(&vertical).unwrap();
    fs::write(&horizontal, text.replace(r#"type="vertical""#, r#"type="horizontal""#)).unwrap();
    for file in [vertical, horizontal] {
        assert!(compare(&file).unwrap() > 100);
    }
}
