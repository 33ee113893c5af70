//! Which public paths lead to which item. Rustdoc names an item by the file that defines it; here it
//! is named by its shortest promised path, so that it can move to another file or crate.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use rustdoc_types::{Crate, Id, ItemEnum, ItemKind, ItemSummary};

/// Starts the name of an item of the workspace that has no promised path.
pub const UNPROMISED: &str = "_::";

/// The workspace's libraries, by name.
pub type Libraries = BTreeMap<String, Crate>;

/// From a path to the name of its item.
type Names = HashMap<String, String>;

pub struct Paths {
    pub promised_modules: BTreeSet<String>,
    /// The promised paths of all other items.
    pub promised: Names,
    /// Every path that rustdoc may write: the public ones, and those of definitions.
    all: Names,
}

impl Paths {
    pub fn new(libraries: &Libraries, promised_crates: &[&str]) -> Self {
        let mut walk = Walk { libraries, modules: BTreeSet::new(), items: BTreeMap::new() };
        for (name, library) in libraries {
            walk.module(library, library.root, name, &[]);
        }
        let is_promised = |path: &str| promised_crates.contains(&crate_of(path));

        let mut shortest = HashMap::new();
        for (path, definition) in walk.items.iter().filter(|(path, _)| is_promised(path)) {
            let best = shortest.entry(definition.as_str()).or_insert(path);
            if path.matches("::").count() < best.matches("::").count() {
                *best = path;
            }
        }
        let name_of = |definition: &str| match shortest.get(definition) {
            _ if !libraries.contains_key(crate_of(definition)) => foreign_name(definition),
            Some(&path) => path.clone(),
            None => format!("{UNPROMISED}{}", last_segment(definition)),
        };

        let definitions = libraries.values().flat_map(|library| library.paths.values());
        let mut all: Names = (definitions.filter_map(definition))
            .map(|definition| (definition.clone(), name_of(&definition)))
            .collect();
        let public = walk.items.iter().map(|(path, item)| (path.clone(), name_of(item)));
        all.extend(public.clone());
        Self {
            promised: public.filter(|(path, _)| is_promised(path)).collect(),
            promised_modules: walk.modules.into_iter().filter(|path| is_promised(path)).collect(),
            all,
        }
    }

    /// A line from rustdoc, with each item under its name.
    pub fn name_items(&self, line: &str) -> String {
        rename(line, &self.all)
    }

    /// A promised line, with each item under today's name. A path that is no longer public stays as
    /// it is, and so matches nothing.
    pub fn follow(&self, line: &str) -> String {
        rename(line, &self.promised)
    }
}

fn rename(line: &str, names: &Names) -> String {
    static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+(::\w+)+!?").unwrap());
    let renamed = PATH.replace_all(line, |found: &Captures<'_>| {
        let path = &found[0];
        // What follows the item is a field, a variant or a method.
        let mut ends = [path.len()].into_iter().chain(path.rmatch_indices("::").map(|(at, _)| at));
        ends.find_map(|end| Some(format!("{}{}", names.get(&path[..end])?, &path[end..])))
            .unwrap_or_else(|| path.into())
    });
    renamed.into()
}

fn crate_of(path: &str) -> &str {
    path.split("::").next().unwrap_or(path)
}

fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// Other people move their files too. The standard library needs one module, for its two `Result`s.
fn foreign_name(definition: &str) -> String {
    let kept = if ["alloc", "core", "std"].contains(&crate_of(definition)) { 2 } else { 1 };
    let mut segments: Vec<_> = definition.split("::").collect();
    let last = segments.len() - 1;
    segments.drain(kept.min(last)..last);
    segments.join("::")
}

/// Where an item that a module can hold is defined. A macro's path ends in `!`, since a derive may
/// share its name with a trait.
fn definition(item: &ItemSummary) -> Option<String> {
    use ItemKind::*;
    match item.kind {
        Constant | Enum | Function | Static | Struct | Trait | TypeAlias | Union => {
            Some(item.path.join("::"))
        }
        Macro | ProcAttribute | ProcDerive => Some(item.path.join("::") + "!"),
        _ => None,
    }
}

/// Follows modules and re-exports from each library's root, across libraries.
struct Walk<'a> {
    libraries: &'a Libraries,
    modules: BTreeSet<String>,
    /// From each public path to its definition.
    items: BTreeMap<String, String>,
}

impl<'a> Walk<'a> {
    /// `outer` are the modules that led here, since re-exports may form a cycle.
    fn module(&mut self, library: &'a Crate, id: Id, path: &str, outer: &[(&Crate, Id)]) {
        self.modules.insert(path.into());
        let Some((library, id)) = self.home(library, id) else { return };
        if outer.iter().any(|&(other, other_id)| std::ptr::eq(other, library) && other_id == id) {
            return;
        }
        let ItemEnum::Module(module) = &library.index[&id].inner else { return };
        let outer = [outer, &[(library, id)]].concat();
        for item in module.items.iter().filter_map(|id| library.index.get(id)) {
            let (id, name) = match (&item.inner, &item.name) {
                (ItemEnum::Use(import), _) => match import.id {
                    Some(id) if import.is_glob => {
                        self.module(library, id, path, &outer);
                        continue;
                    }
                    Some(id) => (id, &import.name),
                    None => continue,
                },
                (ItemEnum::Module(module), _) if module.is_stripped => continue,
                (_, Some(name)) => (item.id, name),
                (_, None) => continue,
            };
            let Some(summary) = library.paths.get(&id) else { continue };
            if summary.kind == ItemKind::Module {
                self.module(library, id, &format!("{path}::{name}"), &outer);
            } else if let Some(definition) = definition(summary) {
                let bang = if definition.ends_with('!') { "!" } else { "" };
                self.items.insert(format!("{path}::{name}{bang}"), definition);
            }
        }
    }

    /// The library that defines a module which `library` mentions, and the module's id there.
    fn home(&self, library: &'a Crate, id: Id) -> Option<(&'a Crate, Id)> {
        if library.index.contains_key(&id) {
            return Some((library, id));
        }
        let wanted = library.paths.get(&id)?;
        let home = self.libraries.get(wanted.path.first()?)?;
        let is_wanted = |item: &ItemSummary| item.kind == wanted.kind && item.path == wanted.path;
        let (&id, _) = home.paths.iter().find(|(_, item)| is_wanted(item))?;
        home.index.contains_key(&id).then_some((home, id))
    }
}
