//! The files to compile, in layers: the built-in game first, then each mod.
//! Whatever a later layer names replaces the same name in an earlier one. Case never matters.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use hadal_pack::Name;

use crate::{Diagnostics, Place, Value};

const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_TEXT_BYTES: usize = 512 << 10;
const MAX_FOLDER_BYTES: usize = 64 << 20;
/// Parsed TOML takes many times its size in memory.
const MAX_FOLDER_TOML_BYTES: usize = 2 << 20;
const MAX_FOLDER_ENTRIES: usize = 8192;
const EXTENSIONS: [&str; 4] = ["png", "toml", "xml", "song"];

/// One file's bytes, and where they came from.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Path within its layer, with forward slashes, in lower case.
    pub path: String,
    /// Where messages say that it is.
    pub place: Place,
    /// The contents.
    pub bytes: Arc<[u8]>,
    pub(crate) layer: usize,
}

impl SourceFile {
    /// The file's name without folders or extension: the name of the asset in it.
    pub fn name(&self) -> &str {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// Line `line` of this file.
    pub fn line(&self, line: u32) -> Place {
        Place { file: self.place.file.clone(), line }
    }

    /// The contents as text with `\n` line ends: UTF-8, or UTF-16 with a byte-order mark.
    pub fn text(&self, diagnostics: &mut Diagnostics) -> Option<String> {
        if self.bytes.len() > MAX_TEXT_BYTES {
            let limit_kib = MAX_TEXT_BYTES >> 10;
            diagnostics.error(&self.place, format!("a text file may be at most {limit_kib} KiB"));
            return None;
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&self.bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if malformed {
            let line = text.lines().position(|line| line.contains('\u{FFFD}')).unwrap_or(0);
            let cause = "this is not UTF-8 text; save the file as UTF-8";
            diagnostics.error(&self.line(line as u32 + 1), cause);
            return None;
        }
        Some(text)
    }
}

/// All the files that make one pack.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    roots: Vec<String>,
}

impl Sources {
    /// Adds a layer of files, given by path and contents. Messages put `root` before each path.
    pub fn add_layer<P: AsRef<str>, B: AsRef<[u8]>>(
        &mut self,
        root: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) {
        for (path, bytes) in files {
            let shown = Path::new(root).join(path.as_ref());
            self.files.push(SourceFile {
                path: path.as_ref().to_lowercase(),
                place: Place { file: shown.to_string_lossy().into(), line: 0 },
                bytes: bytes.as_ref().into(),
                layer: self.roots.len(),
            });
        }
        self.roots.push(root.to_owned());
    }

    /// Adds to the last layer, as `path`, a file that messages call `shown`.
    #[doc(hidden)]
    pub fn add_file(&mut self, path: &str, shown: &Path, bytes: &[u8]) {
        let place = Place { file: shown.to_string_lossy().into(), line: 0 };
        let layer = self.roots.len().saturating_sub(1);
        self.files.push(SourceFile {
            path: path.to_lowercase(),
            place,
            bytes: bytes.into(),
            layer,
        });
    }

    /// Where to report a fault of the whole pack: the layer that was added last.
    pub(crate) fn last_root(&self) -> &str {
        self.roots.last().map_or("", String::as_str)
    }

    /// Adds the source files under `root` as a layer. Links are refused, so that nothing outside
    /// the folder is read; hidden files and files of other kinds are passed over.
    pub fn add_folder(&mut self, root: &Path) -> Result<(), Diagnostics> {
        let files = read_folder(root)?;
        self.add_layer(&root.to_string_lossy(), files);
        Ok(())
    }

    /// Every file, earliest layer first.
    #[doc(hidden)]
    pub fn all(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter()
    }

    /// The same layers, with only the files that `keeps` picks.
    pub(crate) fn filtered(&self, mut keeps: impl FnMut(&SourceFile) -> bool) -> Self {
        Self {
            files: self.all().filter(|it| keeps(it)).cloned().collect(),
            roots: self.roots.clone(),
        }
    }

    fn under<'a>(&'a self, folder: &str, extension: &str) -> impl Iterator<Item = &'a SourceFile> {
        let (prefix, suffix) = (format!("{folder}/"), format!(".{extension}"));
        self.all()
            .filter(move |file| file.path.starts_with(&prefix) && file.path.ends_with(&suffix))
    }

    /// The `extension` files at any depth under `folder`, by name.
    pub(crate) fn files(
        &self,
        folder: &str,
        extension: &str,
        diagnostics: &mut Diagnostics,
    ) -> BTreeMap<String, &SourceFile> {
        let files = self.under(folder, extension);
        let named =
            files.map(|file| (file.name().to_owned(), file.layer, file.place.clone(), file));
        latest(named, diagnostics)
    }

    /// The top-level entries of all the TOML files under `folder`, by name.
    pub(crate) fn entries(
        &self,
        folder: &str,
        diagnostics: &mut Diagnostics,
    ) -> BTreeMap<String, Value> {
        latest(self.entries_of_every_layer(folder, diagnostics), diagnostics)
    }

    /// The name and file of each pattern, breed, sprite and backdrop, with the folder of its kind.
    #[doc(hidden)]
    pub fn definitions(&self) -> Vec<(&'static str, String, Place)> {
        let unheard = &mut Diagnostics::default();
        let breeds = self.entries("breeds", unheard).into_iter();
        let mut all = Vec::from_iter(breeds.map(|(name, entry)| ("breeds", name, entry.place)));
        for (folder, extension) in [("patterns", "xml"), ("sprites", "png"), ("backdrops", "toml")]
        {
            let files = self.files(folder, extension, unheard).into_iter();
            all.extend(files.map(|(name, file)| (folder, name, file.place.clone())));
        }
        all
    }

    /// Those entries and the ones that they replace, each with its layer, earliest first.
    pub(crate) fn entries_of_every_layer(
        &self,
        folder: &str,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(String, usize, Place, Value)> {
        let mut named = Vec::new();
        for file in self.under(folder, "toml") {
            for (name, value) in Value::parse(file, diagnostics).into_entries() {
                named.push((name, file.layer, value.place.clone(), value));
            }
        }
        named
    }

    /// The stages that the last layer adds or replaces, or `None` if it also replaces something
    /// that may change how any other stage plays.
    #[doc(hidden)]
    pub fn stages_changed_by_last_layer(&self) -> Option<Vec<Name>> {
        let [earlier, last] = [false, true].map(|is_last| {
            let files = self.all().filter(|file| (file.layer + 1 == self.roots.len()) == is_last);
            Self { files: files.cloned().collect(), roots: Vec::new() }
        });
        let shared_names = |sources: &Self| {
            let (mut names, unheard) = (BTreeSet::new(), &mut Diagnostics::default());
            let pieces =
                sources.under("backdrops", "toml").chain(sources.under("backdrops", "png"));
            names.extend(pieces.map(|file| ("backdrops", file.name().to_owned())));
            for folder in ["breeds", "maps", "music", "patterns", "pickups", "sprites"] {
                let files =
                    ["xml", "png", "song"].into_iter().flat_map(|it| sources.under(folder, it));
                let files = files.map(|file| file.name().to_owned());
                let entries = sources.entries(folder, unheard).into_keys();
                names.extend(files.chain(entries).map(|name| (folder, name)));
            }
            names
        };
        // A new look may take over old patterns' bullets by their labels, and ships come in order.
        let bears_on_all = |file: &SourceFile| {
            ["tuning.toml", "bullets/", "ships/", "upgrades/", "weapons/"]
                .iter()
                .any(|start| file.path.starts_with(start))
        };
        let only_adds = !last.all().any(bears_on_all)
            && shared_names(&last).is_disjoint(&shared_names(&earlier));
        only_adds.then(|| last.under("stages", "toml").map(|file| Name::of(file.name())).collect())
    }
}

/// Keeps the latest layer's item of each name. Two in one layer, or two with one hash, are errors.
pub(crate) fn latest<T>(
    items: impl IntoIterator<Item = (String, usize, Place, T)>,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<String, T> {
    let mut seen: BTreeMap<Name, (String, usize, Place)> = BTreeMap::new();
    let mut kept = BTreeMap::new();
    for (name, layer, place, item) in items {
        match seen.insert(Name::of(&name), (name.clone(), layer, place.clone())) {
            Some((other, ..)) if other != name => {
                diagnostics
                    .error(&place, format!("`{name}` has the same id as `{other}`; rename it"));
            }
            Some((_, other_layer, first)) if other_layer == layer => {
                diagnostics.error(&place, format!("`{name}` is already defined at {first}"));
            }
            _ => {}
        }
        kept.insert(name, item);
    }
    kept
}

fn read_folder(root: &Path) -> Result<Vec<(String, Vec<u8>)>, Diagnostics> {
    let place = |path: &Path| Place { file: path.to_string_lossy().into(), line: 0 };
    let mut diagnostics = Diagnostics::default();
    let (mut files, mut total_bytes) = (Vec::new(), 0);
    if !root.is_dir() {
        diagnostics.error(&place(root), "there is no such folder");
        return Err(diagnostics);
    }
    let walk = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    for (count, entry) in visible.enumerate() {
        if count >= MAX_FOLDER_ENTRIES || total_bytes > MAX_FOLDER_BYTES {
            let limit = format!("{MAX_FOLDER_ENTRIES} files and {} MiB", MAX_FOLDER_BYTES >> 20);
            diagnostics.error(&place(root), format!("a folder may hold at most {limit}"));
            break;
        }
        match entry.map(|entry| (read_entry(&entry), entry.into_path())) {
            Ok((Ok(Some(bytes)), path)) => {
                total_bytes += bytes.len();
                let inner = path.strip_prefix(root).unwrap_or(&path);
                files.push((inner.to_string_lossy().replace('\\', "/"), bytes));
            }
            Ok((Ok(None), _)) => {}
            Ok((Err(cause), path)) => diagnostics.error(&place(&path), cause),
            Err(error) => diagnostics.error(&place(root), error.to_string()),
        }
    }
    let toml = files.iter().filter(|(path, _)| path.to_lowercase().ends_with(".toml"));
    if toml.map(|(_, bytes)| bytes.len().min(MAX_TEXT_BYTES)).sum::<usize>() > MAX_FOLDER_TOML_BYTES
    {
        let limit_mib = MAX_FOLDER_TOML_BYTES >> 20;
        diagnostics
            .error(&place(root), format!("a folder may hold at most {limit_mib} MiB of TOML"));
    }
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(files) }
}

fn read_entry(entry: &walkdir::DirEntry) -> Result<Option<Vec<u8>>, String> {
    if entry.path_is_symlink() {
        return Err("links are not followed; put a copy here instead".into());
    }
    let extension = entry.path().extension().unwrap_or_default();
    let is_source = EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    if !entry.file_type().is_file() || !is_source {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(entry.path())
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("a file may be at most {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(Some(bytes))
}
