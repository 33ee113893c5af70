//! What other people's code may rely on, as one line for each fact. Signatures come from
//! `public-api`. The rest is what a signature does not show: that an enum has no other variant, that a
//! struct has no other field, and that a trait asks for no other item.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use public_api::PublicApi;
use public_api::tokens::Token;
use regex_lite::Regex;
use rustdoc_types::{
    Attribute, Crate, GenericParamDefKind, Id, Impl, Item, ItemEnum, StructKind, Trait, VariantKind,
};

use super::paths::{Paths, UNPROMISED};

/// Stands between a trait and the items that have no default.
pub const REQUIRES: &str = " requires at most ";

#[derive(Default)]
pub struct Facts {
    /// What a record made today would hold.
    pub stated: BTreeSet<String>,
    /// Also true, and stated by records from before a compatible change, as when a `fn` became `const`.
    pub implied: BTreeSet<String>,
}

impl Facts {
    /// Each promised path leads to its item.
    pub fn add_paths(&mut self, paths: &Paths) {
        self.stated.extend(paths.promised_modules.iter().map(|path| format!("pub mod {path}")));
        for (path, name) in &paths.promised {
            let facts = if path == name { &mut self.implied } else { &mut self.stated };
            facts.insert(format!("pub use {path} = {name}"));
            if name.ends_with('!') {
                self.stated.insert(format!("pub macro {name}"));
            }
        }
    }

    /// The promised items that `library` defines.
    pub fn add_library(&mut self, library: &Crate, listing: &PublicApi, paths: &Paths) {
        let signatures: Vec<_> = (listing.items())
            .map(|listed| {
                let tokens = listed.tokens().filter(|it| !matches!(it, Token::Annotation(_)));
                tidy(&paths.name_items(tokens.map(Token::text).collect::<String>().trim()))
            })
            .collect();
        let by_id: HashMap<_, _> = listing.items().map(|it| it.id()).zip(&signatures).collect();
        for (listed, signature) in listing.items().zip(&signatures) {
            let item = &library.index[&listed.id()];
            let parent = listed.parent_id().map(|id| (&library.index[&id].inner, by_id[&id]));
            let Some(line) = line(item, signature, parent) else { continue };
            for token in listed.tokens() {
                if let Token::Annotation(attribute) = token
                    && attribute.starts_with("#[repr")
                {
                    self.stated.insert(format!("{attribute} {line}"));
                }
            }
            self.add_members(library, item, &line);
            self.implied.insert(line.replace("pub const fn ", "pub fn "));
            self.stated.insert(line);
        }
    }

    /// The facts that a new member would break.
    fn add_members(&mut self, library: &Crate, item: &Item, line: &str) {
        if item.attrs.contains(&Attribute::NonExhaustive) {
            return;
        }
        let names = |ids: &[Id]| -> Vec<_> {
            ids.iter().filter_map(|id| library.index[id].name.as_deref()).collect()
        };
        let closed = |names: Vec<&str>| format!("{line} has only {{ {} }}", names.join(", "));
        let closed_fields = |ids: &[Id]| closed(Vec::from_iter(BTreeSet::from_iter(names(ids))));
        match &item.inner {
            // In order, since `as` shows it.
            ItemEnum::Enum(it) if !it.has_stripped_variants => {
                self.stated.insert(closed(names(&it.variants)));
            }
            ItemEnum::Variant(it) => {
                if let VariantKind::Struct { fields, has_stripped_fields: false } = &it.kind {
                    self.stated.insert(closed_fields(fields));
                }
            }
            ItemEnum::Struct(it) => {
                let fields = match &it.kind {
                    StructKind::Plain { fields, has_stripped_fields: false } => fields.clone(),
                    StructKind::Tuple(fields) if !fields.contains(&None) => {
                        fields.iter().flatten().copied().collect()
                    }
                    StructKind::Unit => Vec::new(),
                    _ => return,
                };
                // One with a `Default` may gain public fields, since `..` fills them.
                let may_grow = (it.impls.iter().map(|id| &library.index[id].inner))
                    .any(|block| matches!(block, ItemEnum::Impl(it) if implements(it, "Default")));
                let (exact, loose) =
                    (closed_fields(&fields), format!("{line} has no private field"));
                let (stated, implied) = if may_grow { (loose, exact) } else { (exact, loose) };
                self.stated.insert(stated);
                self.implied.insert(implied);
            }
            ItemEnum::Trait(it) => {
                let required = names(&required(library, it)).join(", ");
                self.stated.insert(format!("{line}{REQUIRES}{{ {required} }}"));
                self.stated.extend(it.is_dyn_compatible.then(|| format!("{line} allows dyn")));
            }
            _ => {}
        }
    }
}

/// The line for `item`, if it is promised.
fn line(item: &Item, signature: &str, parent: Option<(&ItemEnum, &String)>) -> Option<String> {
    use ItemEnum::*;
    let is_open = item.attrs.contains(&Attribute::NonExhaustive);
    match (&item.inner, parent) {
        (Module(_) | Use(_) | ExternCrate { .. } | Macro(_) | ProcMacro(_), _) => None,
        (Impl(it), _) if it.trait_.is_none() || it.is_negative => None,
        (Impl(_), _) if signature.contains(UNPROMISED) => None,
        (Impl(it), _) if implements(it, "StructuralPartialEq") => None,
        // Without the bounds, which follow the order of the private fields.
        (Impl(it), _) if it.is_synthetic => {
            let name = ["Send", "Sync"].into_iter().find(|name| implements(it, name))?;
            let owner = signature.split(" for ").nth(1)?.split(['<', ' ']).next()?;
            Some(format!("impl core::marker::{name} for {owner}"))
        }
        (Impl(_), _) => Some(signature.into()),
        // The trait fixes all else about the items of its implementation.
        (inner, Some((Impl(it), header))) if it.trait_.is_some() => {
            let is_promised = matches!(inner, AssocType { .. }) && !header.contains(UNPROMISED);
            is_promised.then(|| format!("{header}: {signature}"))
        }
        _ if signature.split(' ').find(|it| it.contains("::"))?.starts_with(UNPROMISED) => None,
        (Variant(_), _) if is_open => Some(format!("#[non_exhaustive] {signature}")),
        // A member means something else under other bounds.
        (_, Some((parent, header))) if is_generic(parent) => Some(format!("{header}: {signature}")),
        _ => Some(signature.into()),
    }
}

/// Leaves out what a user cannot tell: the lifetimes that an `impl` declares, and whether private
/// fields have names.
fn tidy(signature: &str) -> String {
    static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(impl)<'\w+(?:, '\w+)*>|^(impl<)(?:'\w+, )+|^(pub struct .*)\(_(?:, _)*\)$")
            .unwrap()
    });
    UNSEEN.replace(signature, "$1$2$3").into()
}

fn implements(block: &Impl, name: &str) -> bool {
    block.trait_.as_ref().is_some_and(|it| it.path.rsplit("::").next() == Some(name))
}

/// Whether it has parameters other than lifetimes.
fn is_generic(item: &ItemEnum) -> bool {
    let generics = match item {
        ItemEnum::Enum(it) => &it.generics,
        ItemEnum::Impl(it) => &it.generics,
        ItemEnum::Struct(it) => &it.generics,
        ItemEnum::Trait(it) => &it.generics,
        _ => return false,
    };
    generics.params.iter().any(|it| !matches!(it.kind, GenericParamDefKind::Lifetime { .. }))
}

fn required(library: &Crate, definition: &Trait) -> Vec<Id> {
    let has_no_default = |id: &Id| match &library.index[id].inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        ItemEnum::AssocType { type_, .. } => type_.is_none(),
        _ => false,
    };
    definition.items.iter().copied().filter(has_no_default).collect()
}
