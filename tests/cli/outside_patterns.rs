//! Other people's BulletML files, on the game's own playfield with its own capacities.

use std::path::Path;

use hadal::{Difficulty, Hadal, Launch, Mode, Setup, State};
use hadal_desktop::allocations;
use hadal_engine::input::Devices;
use hadal_forge::Sources;
use hadal_needs::test_needs;
use hadal_pack::{Name, Pack};

const EMITTER: &str = include_str!("../../src/bin/hadal/pattern/viewer/emitter.toml");
const STAGE: &str = include_str!("../../src/bin/hadal/pattern/viewer/stage.toml");

#[test_needs(shared)]
fn rrootage_patterns_run_a_minute_at_each_rank_with_nothing_refused_or_stopped() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/bulletml/rrootage");
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files: Vec<_> = entries
        .map(|entry| entry.into_path())
        .filter(|path| path.extension() == Some("xml".as_ref()))
        .collect();
    assert_eq!(files.len(), 68);
    let layer = files.iter().enumerate().flat_map(|(index, file)| {
        let renamed = |text: &str| text.replace("viewed", &format!("p{index}")).into_bytes();
        [
            (format!("patterns/p{index}.xml"), std::fs::read(file).unwrap()),
            (format!("breeds/p{index}.toml"), renamed(EMITTER)),
            (format!("stages/p{index}.toml"), renamed(STAGE)),
        ]
    });
    let mut sources = Sources::default();
    sources.add_layer("built-in", hadal::assets::SOURCES.iter().copied());
    sources.add_layer(
        "outside",
        layer.chain([("tuning.toml".into(), "ranks = [0, 0.5, 1, 1]".into())]),
    );
    let bytes = hadal_forge::compile(&sources, hadal::POWER_NAMES).unwrap().bytes;
    let pack = Pack::open(&bytes).unwrap();

    let mut state = Box::<State>::default();
    let mut game = Hadal::start(&mut state, pack, Launch::Title);
    let mut peaks = [0; 2];
    for (index, file) in files.iter().enumerate() {
        let stage = pack
            .rules
            .stages
            .iter()
            .position(|stage| stage.name == Name::of(&format!("p{index}")))
            .unwrap() as u8;
        for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
            let before = allocations::count();
            game.launch(Launch::Run(Setup {
                mode: Mode::Study,
                stage,
                difficulty,
                invincible: true,
                ..Setup::default()
            }));
            (0..3600).for_each(|_| assert!(!game.tick(&Devices::default()).quit));
            let run = game.summary();
            let facts =
                (run.ticks, allocations::count() - before, run.refused_spawns, run.stopped_scripts);
            assert_eq!(facts, (3600, 0, 0, 0), "{} on {difficulty:?}", file.display());
            let fires = std::fs::read(file).unwrap().windows(5).any(|text| text == b"<fire");
            assert_eq!(game.pools()[0].spawned > 0, fires, "{}", file.display());
            peaks = [0, 1].map(|pool| peaks[pool].max(game.pools()[pool].peak));
        }
    }
    eprintln!("at most {} bullets and {} scripts", peaks[0], peaks[1]);
}
