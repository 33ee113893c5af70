//! The game that `--package` picks, and the small generated crate that joins it to a port or to the
//! model's guest. Neither side's manifest names the other.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::process::{Run, cargo, root, target_dir};

pub const HADAL: &str = "hadal";
pub const BRICKS: &str = "bricks";

/// A package whose library implements `Game`.
pub struct Game {
    /// The package's name, which names its files.
    pub name: String,
    /// With its path from the crate's root, and its lifetime.
    type_name: String,
    /// Its entry in `cargo metadata`.
    package: Value,
}

/// A library with a `main!` macro that takes a game.
pub struct Platform {
    /// Ends the name of the program.
    pub name: &'static str,
    pub package: &'static str,
    /// Both from the root. The workspace lends its lock file and its release profile.
    pub folder: &'static str,
    pub workspace: &'static str,
    pub kind: Kind,
}

/// What the joining crate is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A program with `std`.
    Hosted,
    /// A program without it.
    Bare,
    /// As `Bare`, and told the game's name, for its save folder.
    Vita,
    SharedLibrary,
    /// Nothing but its dependencies.
    Empty,
}

impl Game {
    /// The workspace's package of this name, or the package in this folder.
    pub fn find(wanted: &str) -> Result<Self> {
        let in_manifest = |manifest: &Path, is_wanted: &dyn Fn(&Value) -> bool| -> Result<_> {
            let mut metadata = cargo("metadata");
            metadata.args(["--format-version=1", "--no-deps", "--manifest-path"]).arg(manifest);
            let metadata: Value = serde_json::from_str(&metadata.read()?)?;
            Ok(metadata["packages"]
                .as_array()
                .into_iter()
                .flatten()
                .find(|it| is_wanted(it))
                .cloned())
        };
        let mut package = in_manifest(&root().join("Cargo.toml"), &|it| it["name"] == wanted)?;
        if let (None, Ok(manifest)) =
            (&package, Path::new(wanted).join("Cargo.toml").canonicalize())
        {
            let is_there = |it: &Value| {
                Path::new(text(&it["manifest_path"])).canonicalize().is_ok_and(|it| it == manifest)
            };
            package = in_manifest(&manifest, &is_there)?;
        }
        Self::new(package.with_context(|| {
            format!("`{wanted}` is neither a package of this workspace nor a package's folder")
        })?)
    }

    /// The name of the package's first binary.
    pub fn own_program(&self) -> Option<&str> {
        let mut targets = self.package["targets"].as_array()?.iter();
        targets.find(|target| target["kind"][0] == "bin")?["name"].as_str()
    }

    pub fn manifest_path(&self) -> &Path {
        Path::new(text(&self.package["manifest_path"]))
    }

    fn new(package: Value) -> Result<Self> {
        let name = text(&package["name"]).to_owned();
        let type_name = package["metadata"]["game"]["type"].as_str().with_context(|| {
            format!("`{name}` has no `type` under [package.metadata.game]; see docs/porting.md")
        })?;
        Ok(Self { type_name: type_name.into(), name, package })
    }

    pub fn is_hadal(&self) -> bool {
        self.name == HADAL
    }

    /// Hadal's outputs are plain `name`. Those of other games lie beside them.
    pub fn output_name(&self, name: &str) -> String {
        if self.is_hadal() { name.into() } else { format!("{}-{name}", self.name) }
    }

    /// A key of `[package.metadata.game]`, or else of `[package]`.
    pub fn fact(&self, key: &str) -> &Value {
        self.package["metadata"]["game"].get(key).unwrap_or(&self.package[key])
    }

    /// That key as text. It is empty if there is none.
    pub fn text(&self, key: &str) -> String {
        match self.fact(key) {
            Value::Array(items) => Vec::from_iter(items.iter().map(text)).join(", "),
            other => text(other).into(),
        }
    }

    /// The key `title`, or else the name of the type.
    pub fn title(&self) -> &str {
        let path = self.type_name.split('<').next().unwrap_or_default();
        self.fact("title").as_str().or(path.rsplit("::").next()).unwrap_or(path)
    }

    /// The name of the program or library that [`Game::join`] makes.
    pub fn program(&self, platform: &Platform) -> String {
        let name = format!("{}-{}", self.name, platform.name);
        let is_library = matches!(platform.kind, Kind::SharedLibrary | Kind::Empty);
        if is_library { name.replace('-', "_") } else { name }
    }

    /// The name of the package that [`Game::join`] makes.
    pub fn joined_package(&self, platform: &Platform) -> String {
        format!("{}-on-{}", self.name, platform.name)
    }

    /// Writes the crate that runs this game on `platform`, and gives its manifest.
    pub fn join(&self, platform: &Platform) -> Result<PathBuf> {
        let folder = target_dir().join("games").join(self.joined_package(platform));
        let workspace = root().join(platform.workspace);
        let profiles = release_profile(&fs::read_to_string(workspace.join("Cargo.toml"))?);
        fs::create_dir_all(&folder)?;
        fs::copy(workspace.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        write_if_changed(&folder.join("Cargo.toml"), &(self.manifest(platform) + &profiles))?;
        write_if_changed(&folder.join("main.rs"), &self.source(platform.kind))?;
        Ok(folder.join("Cargo.toml"))
    }

    fn source(&self, kind: Kind) -> String {
        let (name, game) = (&self.name, format!("game::{}", self.type_name));
        match kind {
            Kind::Hosted => format!("platform::main!({game});\n"),
            Kind::Bare => format!("#![no_std]\n#![no_main]\nplatform::main!({game});\n"),
            Kind::Vita => format!("#![no_std]\n#![no_main]\nplatform::main!({game}, {name:?});\n"),
            Kind::SharedLibrary => format!("#![no_std]\nplatform::main!({game});\n"),
            Kind::Empty => "#![no_std]\n".into(),
        }
    }

    /// A string in JSON is one in TOML too.
    fn manifest(&self, platform: &Platform) -> String {
        let game_folder = Path::new(text(&self.package["manifest_path"])).parent();
        let dependency = |package: &str, folder: Value, features: &[&str]| {
            let (package, features) = (json!(package), json!(features));
            format!(
                "{{ package = {package}, path = {folder}, default-features = false, features = {features} }}"
            )
        };
        let target = match platform.kind {
            Kind::SharedLibrary => "[lib]\ncrate-type = [\"cdylib\"]",
            Kind::Empty => "[lib]",
            _ => "[[bin]]",
        };
        // The guest has the profiler only by default.
        let features: &[_] = if platform.kind == Kind::Hosted { &["profile"] } else { &[] };
        format!(
            include_str!("game.toml.in"),
            package = json!(self.joined_package(platform)),
            version = self.package["version"],
            target = target,
            program = json!(self.program(platform)),
            game = dependency(&self.name, json!(game_folder), &[]),
            platform = dependency(platform.package, json!(root().join(platform.folder)), features),
        )
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The tables of a manifest that make up its release profile.
pub fn release_profile(manifest: &str) -> String {
    let mut is_wanted = false;
    let wanted = manifest.split_inclusive('\n').filter(|line| {
        if line.starts_with('[') {
            is_wanted = line.starts_with("[profile.release");
        }
        is_wanted
    });
    wanted.collect()
}

/// A file that is written again is compiled again.
pub fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if !fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn game_is_found_by_its_name_or_its_folder() {
        let folder = root().join("examples/bricks");
        for wanted in [BRICKS, folder.to_str().unwrap()] {
            let game = Game::find(wanted).unwrap();
            assert_eq!((game.title(), &*game.output_name("web")), ("Bricks", "bricks-web"));
        }
        assert_eq!(Game::find(HADAL).unwrap().output_name("web"), "web");
    }

    #[test]
    fn package_that_is_no_game_is_refused_with_the_reason() {
        let refusal = |wanted| Game::find(wanted).err().unwrap().to_string();
        assert!(refusal("hadal-engine").contains("[package.metadata.game]"));
        assert!(refusal("brick").contains("neither a package"));
    }

    #[test]
    fn only_the_release_profile_is_lent() {
        let manifest = "[profile.dev]\na = 1\n[profile.release]\nb = 2\n[lints]\nc = 3\n";
        assert_eq!(release_profile(manifest), "[profile.release]\nb = 2\n");
    }
}
