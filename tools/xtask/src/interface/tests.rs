//! Changes to a small pair of libraries, through the real rustdoc.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use tempfile::{TempDir, tempdir};

use super::{Api, Records, Release, compare};
use crate::process::{Run, command};

/// Another library of the workspace, which is not promised itself.
const BASE: &str = "mod inner { pub struct Far; } pub use inner::Far;";
const SHIP: &str = "
    #[derive(Clone)] pub struct Ship { lives: u8 }
    impl Ship { pub fn lives(&self) -> u8 { self.lives } }";
const GAME: &str = "
    mod ship { SHIP }
    pub use ship::Ship;
    pub use base::Far;
    pub mod play { pub fn launch(_: crate::Ship, _: crate::Far) -> u8 { 0 } }
    pub enum Closed { A, B { x: u8 } }
    #[non_exhaustive] pub enum Open { C }
    pub struct Point { pub y: u8 }
    #[derive(Default)] pub struct Setup { pub seed: u8 }
    pub trait Sink { fn put(&self); fn flush(&self) {} }
    pub struct Pool<T>(T);
    impl<T> Pool<T> { pub fn get(&self) -> &T { &self.0 } }
    #[doc(hidden)] pub struct Secret;
    impl From<Secret> for Open { fn from(_: Secret) -> Self { Self::C } }
    #[macro_export] macro_rules! zones { () => {} }";

fn api(base: &str, game: &str) -> Api {
    let folder = tempdir().unwrap();
    let tool = |name: &str, library: &str| {
        let mut tool = command(name);
        tool.current_dir(&folder).env("RUSTC_BOOTSTRAP", "1").arg(format!("{library}.rs"));
        tool.args(["--edition=2024", "--crate-type=lib", "--cap-lints=allow", "--out-dir=."]);
        tool
    };
    let json = ["-Zunstable-options", "--output-format=json"];
    fs::write(folder.path().join("base.rs"), base).unwrap();
    fs::write(folder.path().join("game.rs"), game.replace("SHIP", SHIP)).unwrap();
    tool("rustc", "base").arg("--emit=metadata").run().unwrap();
    tool("rustdoc", "base").args(json).run().unwrap();
    tool("rustdoc", "game").args(json).arg("--extern=base=libbase.rmeta").run().unwrap();
    Api::read(&["base.json", "game.json"].map(|name| folder.path().join(name)), &["game"]).unwrap()
}

static RELEASED: LazyLock<Api> = LazyLock::new(|| api(BASE, GAME));

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(GAME.into(), |source: String, (old, new)| {
        assert!(source.contains(old), "there is no `{old}`");
        source.replace(old, new)
    })
}

fn broken_by(api: &Api) -> Vec<&'static str> {
    RELEASED.beyond([]).into_iter().filter(|promise| !api.keeps(promise)).collect()
}

#[track_caller]
fn breaks(old: &str, new: &str, promise: &str) {
    let broken = broken_by(&api(BASE, &edited(&[(old, new)])));
    assert!(broken.contains(&promise), "{broken:#?}");
}

#[test]
fn new_variant_of_a_closed_enum_is_a_break() {
    breaks("{ A, B", "{ A, New, B", "pub enum game::Closed has only { A, B }");
}

#[test]
fn new_field_of_a_closed_struct_or_variant_is_a_break() {
    breaks("pub y: u8", "pub y: u8, pub z: u8", "pub struct game::Point has only { y }");
    breaks("x: u8", "x: u8, z: u8", "pub game::Closed::B has only { x }");
}

#[test]
fn private_field_is_a_break_even_with_a_default() {
    breaks("pub seed: u8", "pub seed: u8, z: u8", "pub struct game::Setup has no private field");
}

#[test]
fn new_required_method_is_a_break() {
    let promise = "pub trait game::Sink requires at most { put }";
    breaks("fn put(&self);", "fn put(&self); fn open(&self);", promise);
    breaks("fn flush(&self) {}", "fn flush(&self);", promise);
}

#[test]
fn becoming_non_exhaustive_is_a_break() {
    let promise = "pub enum game::Closed has only { A, B }";
    breaks("pub enum Closed", "#[non_exhaustive] pub enum Closed", promise);
    breaks("{ A, B", "{ #[non_exhaustive] A, B", "pub game::Closed::A");
}

#[test]
fn changed_signature_or_bound_is_a_break() {
    breaks("-> u8 { 0 }", "-> u16 { 0 }", "pub fn game::play::launch(game::Ship, game::Far) -> u8");
    let promise = "impl<T> game::Pool<T>: pub fn game::Pool<T>::get(&self) -> &T";
    breaks("impl<T> Pool", "impl<T: Copy> Pool", promise);
}

#[test]
fn lost_path_macro_or_send_is_a_break() {
    let promise = "pub fn game::play::launch(game::Ship, game::Far) -> u8";
    breaks("pub mod play", "pub use play::launch; mod play", promise);
    breaks("#[macro_export]", "", "pub macro game::zones!");
    breaks("Pool<T>(T)", "Pool<T>(T, *const u8)", "impl core::marker::Send for game::Pool");
}

#[test]
fn type_may_move_to_another_file() {
    let game = edited(&[("mod ship {", "pub mod hull {"), ("ship::Ship", "hull::Ship")]);
    assert_eq!(broken_by(&api(BASE, &game)), [""; 0]);
}

#[test]
fn type_may_move_to_another_crate_under_another_name_but_not_change_there() {
    let game = edited(&[("mod ship { SHIP }", ""), ("ship::Ship", "base::craft::Boat as Ship")]);
    let base = format!("{BASE} pub mod craft {{ {} }}", SHIP.replace("Ship", "Boat"));
    assert_eq!(broken_by(&api(&base, &game)), [""; 0]);
    let changed = api(&base.replace("pub fn lives", "fn lives"), &game);
    assert_eq!(broken_by(&changed), ["pub fn game::Ship::lives(&self) -> u8"]);
}

#[test]
fn compatible_changes_pass() {
    let game = edited(&[
        ("{ C }", "{ C, D }"),
        ("pub seed: u8", "pub seed: u8, pub stage: u8"),
        ("pub struct Point", "#[derive(Default)] pub struct Point"),
        ("fn put(&self);", "fn put(&self) {} fn open(&self) {}"),
        ("pub fn launch", "pub const fn launch"),
        ("pub mod play", "pub use play::launch; pub mod play"),
        ("Pool<T>(T);", "Pool<U> { item: U }"),
        ("<T> Pool<T> { pub fn get(&self) -> &T", "<V> Pool<V> { pub fn get(&self) -> &V"),
        ("self.0", "self.item"),
        ("Secret", "Unseen"),
    ]);
    assert_eq!(broken_by(&api(BASE, &game)), [""; 0]);
}

/// A folder of records with one release.
fn released() -> (TempDir, [Release; 1]) {
    let folder = tempdir().unwrap();
    for name in ["added.txt", "commands.txt", "fields.txt"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let records = records(folder.path(), &[]);
    let checksum = records.freeze("1.0.0", &RELEASED.beyond([]), folder.path()).unwrap();
    (folder, [Release { version: "1.0.0", checksum }])
}

fn records<'a>(folder: &Path, releases: &'a [Release]) -> Records<'a> {
    Records { folder: folder.into(), releases }
}

#[test]
fn update_adds_and_never_accepts_a_removal() {
    let (folder, releases) = released();
    let records = records(folder.path(), &releases);
    let added = || fs::read_to_string(folder.path().join("added.txt")).unwrap();
    compare(&api(BASE, &format!("{GAME} pub fn more() {{}}")), &records, true).unwrap();
    assert_eq!(added(), "pub fn game::more()\n");

    let smaller = api(BASE, &edited(&[("#[macro_export]", "pub fn other() {}")]));
    let error = compare(&smaller, &records, true).unwrap_err().to_string();
    assert!(error.ends_with("1.0.0: pub macro game::zones!\nadded.txt: pub fn game::more()"));
    assert_eq!(added(), "pub fn game::more()\n");
}

#[test]
fn release_s_record_can_be_neither_edited_nor_written_again() {
    for name in ["items.txt", "commands.txt", "fields.txt"] {
        let (folder, releases) = released();
        let records = records(folder.path(), &releases);
        assert!(records.freeze("1.0.0", &[], folder.path()).is_err());
        compare(&RELEASED, &records, false).unwrap();
        fs::write(folder.path().join("1.0.0").join(name), "pub mod game\n").unwrap();
        assert!(compare(&RELEASED, &records, false).unwrap_err().to_string().contains("frozen"));
    }
}
