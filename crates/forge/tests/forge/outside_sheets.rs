//! Files that others saved from their editors, against the pictures that those exported.
//!
//! | in `../shared/sheets` | from this repository on GitHub | at |
//! |---|---|---|
//! | `asefile` | alpine-alpaca/asefile, `tests/data` | `2274c35` |
//! | `beetle` | excaliburjs/excalibur-aseprite, `example` | `703fc13` |
//! | `city` | excaliburjs/excalibur-tiled, `example/{formats,orthogonal-infinite}` | `1e5a16d` |
//! | `kenney` | Kenney's RPG Urban Pack, in PBMCube/kenney-rpg-urban-pack-phaser-game | `9d1ee1b` |
//! | `palettes` | DawnBringer's, in aseprite/aseprite, `data/extensions` | `dafaf8d` |
//! | `texturepacker` | labelle-toolkit/labelle-gfx, `fixtures/{output,sprites/player}` | `08f81fe` |
//! | `tiled` | mapeditor/rs-tiled, `assets` | `1f96149` |
//!
//! These tests are ignored unless that folder also has a `README.md`, for the credits.

use std::collections::BTreeSet;
use std::fs;

use hadal_forge::Sources;
use hadal_needs::test_needs;
use hadal_pack::Name;

use crate::graphics::rgba;
use crate::modded::{Dot, Modded};

const SHEETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/sheets");

/// Compiles `files` in `folder`, with a palette that is a cube of 6x7x6 colours.
fn build(folder: &str, files: &[&str], entries: &str) -> Modded {
    let colour = |n: u32| [n % 6 * 51, n / 6 % 7 * 42, n / 42 % 6 * 51, 255].map(|it| it as u8);
    let own = [
        ("palettes/master.png".into(), rgba(16, 16, |x, y| colour(y * 16 + x))),
        ("sprites/all.toml".into(), entries.into()),
        ("mod.toml".into(), "format = 2".into()),
    ];
    let read =
        |file: &&str| (format!("{folder}/{file}"), fs::read(format!("{SHEETS}/{file}")).unwrap());
    let mut sources = Sources::default();
    sources.add_layer("", files.iter().map(read).chain(own));
    Modded::of(&sources)
}

/// The frames of a file that is alone in its mod.
fn frames(file: &str, keys: &str) -> Vec<Vec<Dot>> {
    let name = file.rsplit(['/', '.']).nth(1).unwrap();
    build("sprites", &[file], &format!("['{name}']\n{keys}")).frames(name)
}

/// The dots that one lacks of the other, whichever are more, as a percentage of `expected`.
fn percent_amiss(found: &[Dot], expected: &[Dot]) -> f64 {
    let [found, expected] = [found, expected].map(BTreeSet::from_iter);
    let amiss = expected.difference(&found).count().max(found.difference(&expected).count());
    amiss as f64 * 100.0 / expected.len() as f64
}

#[test]
fn stray_dots_are_as_amiss_as_missing_ones() {
    let dots = [(0, 0, 1), (1, 0, 1), (2, 0, 1)];
    assert_eq!([1, 2, 3].map(|count| percent_amiss(&dots[..count], &dots[..2])), [50.0, 0.0, 50.0]);
}

#[test_needs(sheets)]
fn aseprite_files_match_their_exports() {
    let stills = "256_color_old_palette_chunk background basic-16x16 big grayscale tilemap \
        tilemap_grayscale tilemap_indexed tilemap_multi";
    let stills = stills.split(' ').map(|name| (name, 0, name.to_owned()));
    let animations =
        [("indexed", 1), ("layers_and_tags", 4), ("linked_cels", 3), ("transparency", 2)];
    let animations = animations.into_iter().flat_map(|(name, count)| {
        (0..count).map(move |frame| (name, frame, format!("{name}_{:02}", frame + 1)))
    });
    for (name, frame, export) in stills.chain(animations) {
        let expected = frames(&format!("asefile/{export}.png"), "");
        assert!(frames(&format!("asefile/{name}.aseprite"), "")[frame] == expected[0], "{export}");
    }
}

/// Rounding differs, which now and then picks the next colour of the palette.
#[test_needs(sheets)]
fn blend_modes_come_near_their_exports() {
    let modes = "normal multiply screen overlay darken lighten colordodge colorburn hardlight \
        softlight difference exclusion hue saturation color luminosity addition subtract divide";
    for mode in modes.split(' ') {
        let [found, expected] =
            ["aseprite", "png"].map(|kind| frames(&format!("asefile/blend_{mode}.{kind}"), ""));
        let amiss = percent_amiss(&found[0], &expected[0]);
        assert!(amiss < 4.0, "{mode}: {amiss} %");
    }
}

#[test_needs(sheets)]
fn an_aseprite_file_and_its_json_give_the_same_sprite() {
    let source = build("sprites", &["beetle/beetle.aseprite"], "");
    let export = build("sprites", &["beetle/beetle.json", "beetle/beetle.png"], "");
    assert!(source.frames("beetle") == export.frames("beetle"));
    assert_eq!(export.clip("beetle.loop"), (vec![0, 1, 2, 1], 30, true));
    assert_eq!(source.clip("beetle.animation 2"), export.clip("beetle.animation 2"));
}

#[test_needs(sheets)]
fn trimmed_and_rotated_frames_match_the_pictures_that_were_packed() {
    let atlas = ["texturepacker/characters.json", "texturepacker/characters.png"];
    let atlas = build("sprites", &atlas, "characters.origin = [0, 0]");
    // Among these are whole, trimmed and rotated frames.
    for (clip, numbers) in [("idle", 1..=1), ("jump", 1..=2), ("run", 1..=3), ("walk", 2..=2)] {
        for number in numbers {
            let source =
                frames(&format!("texturepacker/{clip}_000{number}.png"), "origin = [0, 0]");
            let packed = atlas.frames(&format!("characters.{clip}"));
            assert!(packed[number - 1] == source[0], "{clip} {number}");
        }
    }
}

#[test_needs(sheets)]
fn a_tile_sheets_spacing_is_found_and_every_tile_can_be_picked() {
    let whole = frames("kenney/tilemap.png", "origin = [0, 0]").remove(0);
    let mut found = Vec::new();
    for picked in [0..243, 243..486] {
        let list = Vec::from_iter(picked.clone());
        let keys = format!("frame = [16, 16]\norigin = [0, 0]\nframes = {list:?}");
        for (tile, dots) in picked.zip(frames("kenney/tilemap.png", &keys)) {
            let (left, top) = (tile % 27 * 17, tile / 27 * 17);
            found.extend(dots.into_iter().map(|(x, y, index)| (left + x, top + y, index)));
        }
    }
    found.sort_by_key(|&(x, y, _)| (y, x));
    assert!(found == whole);
}

#[test_needs(sheets)]
fn a_gimp_palette_is_read_in_order() {
    let text = fs::read(format!("{SHEETS}/palettes/db16.gpl")).unwrap();
    let mut sources = Sources::default();
    sources.add_layer("", [("palettes/master.gpl", text)]);
    let colours = Modded::of(&sources).says(&[]).pack().graphics.palettes[0].0;
    assert_eq!([1, 16, 17].map(|index| colours[index]), [0x14_0C1C, 0xDE_EED6, 0]);
}

#[test_needs(sheets)]
fn tiled_maps_are_the_same_in_every_encoding() {
    let cells = |file: &str| {
        let built = build("maps", &[file], "");
        let map = built.pack().rules.maps.get(Name::of(file.rsplit(['/', '.']).nth(1).unwrap()));
        Vec::from_iter((0..100).map(|row| map.cells(0, row)))
    };
    let csv = cells("tiled/tiled_csv.tmx");
    assert!(csv.iter().any(|&row| row != 0));
    for form in ["base64", "base64_gzip", "base64_zlib", "base64_zstandard", "base64_external"] {
        assert_eq!(cells(&format!("tiled/tiled_{form}.tmx")), csv, "{form}");
    }
    for name in ["example-city", "orthogonal-infinite"] {
        assert_eq!(
            cells(&format!("city/{name}.tmx")),
            cells(&format!("city/{name}.tmj")),
            "{name}"
        );
    }
}
