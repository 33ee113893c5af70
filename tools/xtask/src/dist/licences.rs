//! The notices of the libraries in the archive, from `cargo metadata`. A library is refused unless
//! it can be used under one of [`ALLOWED`], so no GPL code ships.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use spdx::{Expression, LicenseReq, ParseMode};

use crate::checks::reports::UPLOT;
use crate::port::{self, Product};
use crate::process::{Run, cargo, root};

/// Licences that ask for no more than a notice.
const ALLOWED: [&str; 10] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "CC0-1.0",
    "ISC",
    "MIT",
    "BSL-1.0",
    "Unicode-3.0",
    "Zlib",
];
const NOTICE_NAMES: [&str; 6] =
    ["copying", "copyright", "licence", "license", "notice", "unlicense"];

/// The text of `THIRD-PARTY-LICENSES.txt`, for this system's game and for `ports`.
pub fn gather<'a>(ports: impl Iterator<Item = &'a Product<'a>>) -> Result<String> {
    let mut shipped = vec![(root().join("Cargo.toml"), "hadal".to_owned(), port::host()?)];
    for Product { game, port, target } in ports {
        shipped.push((game.join(port)?, game.joined_package(port), target));
    }
    let mut users_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for (manifest, package, target) in shipped {
        let mut metadata = cargo("metadata");
        metadata.args(["--format-version=1", "--manifest-path"]).arg(manifest);
        let metadata = serde_json::from_str(&metadata.args(["--filter-platform", target]).read()?)?;
        for library in libraries(&metadata, &package) {
            let [name, version, licence] =
                ["name", "version", "license"].map(|it| text(&library[it]));
            for notice in notices(library).with_context(|| format!("cannot ship {name}"))? {
                let user = format!("{name} {version} ({licence})");
                users_by_text.entry(notice).or_default().insert(user);
            }
        }
    }
    let uplot = fs::read_to_string(root().join(UPLOT).join("LICENSE"))?;
    users_by_text
        .entry(uplot.trim().into())
        .or_default()
        .insert("uPlot, in report pages (MIT)".into());
    let mut sections: Vec<_> = (users_by_text.into_iter())
        .map(|(notice, users)| format!("{}\n\n{notice}\n", Vec::from_iter(users).join("\n")))
        .collect();
    sections.sort();
    sections.insert(0, include_str!("../../../packaging/licences-preface.txt").into());
    Ok(sections.join(&format!("\n{}\n", "=".repeat(79))))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Others' packages that `package` depends on, however distantly, except to build or to test.
fn libraries<'a>(metadata: &'a Value, package: &str) -> Vec<&'a Value> {
    let packages = || list(&metadata["packages"]);
    let ours = packages().filter(|it| it["name"] == package);
    let (mut waiting, mut reached) = (Vec::from_iter(ours.map(|it| &it["id"])), BTreeSet::new());
    while let Some(id) = waiting.pop() {
        if reached.insert(text(id)) {
            let node = list(&metadata["resolve"]["nodes"]).filter(|node| node["id"] == *id);
            let is_linked = |it: &&Value| list(&it["dep_kinds"]).any(|it| it["kind"].is_null());
            let linked = node.flat_map(|node| list(&node["deps"])).filter(is_linked);
            waiting.extend(linked.map(|dependency| &dependency["pkg"]));
        }
    }
    packages().filter(|it| reached.contains(text(&it["id"])) && !it["source"].is_null()).collect()
}

/// The library's own notices and those of what it bundles, and the standard text if it has none.
fn notices(library: &Value) -> Result<Vec<String>> {
    let usable = usable_terms(text(&library["license"]))?;
    let folder = Path::new(text(&library["manifest_path"])).parent().context("it has no folder")?;
    let (mut notices, mut has_own) = (Vec::new(), false);
    for entry in walkdir::WalkDir::new(folder).max_depth(2) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_notice = NOTICE_NAMES.iter().any(|start| name.starts_with(start));
        if is_notice && entry.file_type().is_file() && !name.ends_with(".rs") {
            notices.push(String::from_utf8_lossy(&fs::read(entry.path())?).into_owned());
            has_own |= entry.depth() == 1;
        }
    }
    if !has_own {
        let authors: Vec<_> = list(&library["authors"]).map(text).collect();
        notices
            .extend(usable.iter().map(|id| format!("By {}\n\n{}", authors.join(", "), id.text())));
    }
    Ok(notices.iter().map(|it| it.replace("\r\n", "\n").trim_matches('\n').into()).collect())
}

/// The allowed licences in an SPDX expression, if they are enough to meet it.
fn usable_terms(licence: &str) -> Result<Vec<spdx::LicenseId>> {
    let expression = Expression::parse_mode(licence, ParseMode::LAX)
        .ok()
        .with_context(|| format!("its licence, `{licence}`, is not a known one"))?;
    let allowed = |term: &LicenseReq| term.license.id().filter(|id| ALLOWED.contains(&id.name));
    let is_met = expression.evaluate(|term| allowed(term).is_some());
    ensure!(is_met, "its licence, `{licence}`, asks for more than a notice");
    Ok(expression.requirements().filter_map(|term| allowed(&term.req)).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn gpl_is_refused_unless_there_is_a_choice() {
        for licence in ["GPL-3.0-only", "LGPL-2.1+", "MIT AND AGPL-3.0-or-later", "Mine", ""] {
            assert!(usable_terms(licence).is_err(), "{licence}");
        }
        for licence in ["MIT/Apache-2.0", "GPL-2.0-only OR MIT", "(MIT OR Unlicense) AND Zlib"] {
            assert!(usable_terms(licence).is_ok(), "{licence}");
        }
    }

    #[test]
    fn distant_libraries_count_and_those_for_tests_do_not() {
        let package = |id, source| json!({ "id": id, "name": id, "source": source });
        let on = |id, kind| json!({ "pkg": id, "dep_kinds": [{ "kind": kind }] });
        let metadata = json!({
            "packages": [package("game", None), package("near", Some("")),
                package("far", Some("")), package("tester", Some(""))],
            "resolve": { "nodes": [
                { "id": "game", "deps": [on("near", None), on("tester", Some("dev"))] },
                { "id": "near", "deps": [on("far", None)] },
            ] },
        });
        let names = libraries(&metadata, "game").into_iter().map(|it| text(&it["name"]));
        assert_eq!(Vec::from_iter(names), ["near", "far"]);
    }
}
