//! Leaving the game deletes an old replay only if what is on the disk now shows it to be unwanted.

use std::fs;
use std::time::{Duration, SystemTime};

use hadal::stored::{Board, Entry, Records, Saved};
use hadal_needs::test_needs;
use hadal_xvfb::Openbox;

use crate::program::{sim, write};
use crate::sitting::{Home, played_on};

const OLDEST: &str = "replays/recent/2001-01-01_00-00-00.replay";
const SEED: u16 = 2;

/// A data folder with the replay of a run from `seed`, and 100 later ones.
fn full_home(seed: u32) -> Home {
    let home = Home::new(Openbox::No);
    let (dir, data) = (home.dir.path(), home.data(""));
    let [oldest, later] = [seed, 1].map(|seed| {
        sim(dir, &format!("--frames 1 --seed {seed} --record r"));
        fs::read(dir.join("r")).unwrap()
    });
    write(&data, OLDEST, oldest);
    set_age(&home, OLDEST, 3600);
    (1..=100).for_each(|number| write(&data, &later_name(number), &later));
    home
}

/// Those from the second on were all begun within one second.
fn later_name(number: u32) -> String {
    match number {
        1 => "replays/recent/2002-01-01_00-00-00.replay".into(),
        2 => "replays/recent/2002-01-01_00-00-01.replay".into(),
        _ => format!("replays/recent/2002-01-01_00-00-01-{}.replay", number - 1),
    }
}

fn set_age(home: &Home, name: &str, seconds: u64) {
    let file = fs::File::options().write(true).open(home.data(name)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
}

fn scores() -> Vec<u8> {
    let (mut records, mut bytes) = (Records::new(), vec![0; Records::FULL_BYTES]);
    records.add(Board::default(), Entry { score: 9, run: SEED, ..Entry::default() });
    records.encode(&mut bytes).unwrap().into()
}

#[test_needs(xvfb)]
fn nothing_is_pruned_while_scores_cannot_be_read() {
    let home = full_home(SEED.into());
    let (path, mut newer) = (home.data("scores.dat"), scores());
    let stays = |case| {
        home.open("").quit();
        assert!(home.data(OLDEST).exists(), "{case}");
    };
    newer[4] = 99;
    fs::write(&path, newer).unwrap();
    stays("newer");
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    stays("unreadable");
    fs::remove_dir(&path).unwrap();
    fs::write(&path, &scores()[..20]).unwrap();
    stays("damaged");
    stays("set aside in an earlier sitting");

    fs::remove_file(home.data("scores.dat.damaged")).unwrap();
    home.open("").quit();
    assert!(!home.data(OLDEST).exists());
}

#[test_needs(xvfb)]
fn score_stored_since_the_start_keeps_its_replay() {
    let home = full_home(SEED.into());
    let sitting = home.open("");
    fs::write(home.data("scores.dat"), scores()).unwrap();
    sitting.quit();
    assert!(home.data(OLDEST).exists());
}

#[test_needs(xvfb)]
fn suspended_run_keeps_its_replay() {
    let snapshot = include_bytes!("../replays/second.snapshot");
    let home = full_home(played_on(snapshot, 0).setup.seed);
    fs::write(home.data("suspended.snapshot"), snapshot).unwrap();
    home.open("").quit();
    assert!(home.data(OLDEST).exists());
}

#[test_needs(xvfb)]
fn only_the_last_copy_to_leave_prunes() {
    let home = full_home(SEED.into());
    let (first, second) = (home.open(""), home.open(""));
    second.quit();
    assert!(home.data(OLDEST).exists());
    first.quit();
    assert!(!home.data(OLDEST).exists());
}

#[test_needs(xvfb)]
fn oldest_go_by_the_date_in_the_name_whatever_the_file_times() {
    let home = full_home(SEED.into());
    for name in ["2003-01-01_00-00-00", "2003-01-01_00-00-01", "2003-01-01_00-00-02"] {
        let name = format!("replays/recent/{name}.replay");
        fs::copy(home.data(OLDEST), home.data(&name)).unwrap();
        set_age(&home, &name, 9000);
    }
    set_age(&home, OLDEST, 0);
    (1..=100).for_each(|number| set_age(&home, &later_name(number), number.into()));
    home.open("").quit();
    let gone = Vec::from_iter((1..=100).filter(|&number| !home.data(&later_name(number)).exists()));
    assert_eq!((home.data(OLDEST).exists(), gone), (false, vec![1, 2, 3]));
    assert_eq!(fs::read_dir(home.data("replays/recent")).unwrap().count(), 100);
}
