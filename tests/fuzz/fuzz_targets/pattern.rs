//! Takes each input as an expression, as a BulletML file and as bytecode, and runs what compiles.

#![no_main]

use std::collections::BTreeMap;

use hadal_engine::math::{Fx, Random, Vec2};
use hadal_engine::pattern::{Field, Launch, Scripts, Shot};
use hadal_forge::Diagnostics;
use hadal_forge::patterns::compile_alone;
use hadal_pack::patterns::{Pattern, PatternId, Patterns};
use hadal_pack::{Name, Part, PartKind, Span};

const THREADS: usize = 8;
const TICKS: u32 = 6;

/// Every body is where the last one was steered to.
#[derive(Default)]
struct Water {
    position: Vec2,
    random: Random,
}

impl Field for Water {
    type Body = u32;

    fn locate(&self, _body: u32) -> Option<Vec2> {
        Some(self.position)
    }
    fn target(&self) -> Vec2 {
        Vec2::px(0, 100)
    }
    fn random(&mut self) -> Fx {
        self.random.unit()
    }
    fn fire(&mut self, _from: u32, _shot: Shot) -> Option<u32> {
        Some(self.random.bits())
    }
    fn steer(&mut self, _body: u32, velocity: Vec2) {
        self.position += velocity;
    }
    fn vanish(&mut self, _body: u32) {}
}

/// Gives the number of scripts that were stopped.
fn run(patterns: &Patterns<'_>) -> u32 {
    let (mut scripts, mut water) = (Scripts::<u32, THREADS>::new(), Water::default());
    scripts.open(THREADS);
    scripts.start(
        patterns,
        PatternId(0),
        0,
        Launch { rank: Fx::ONE, mirror: true, ..Launch::default() },
    );
    for _ in 0..TICKS {
        scripts.sweep();
        scripts.run(patterns, &mut water);
    }
    scripts.stopped()
}

fn compile_and_run(xml: &[u8]) -> Option<u32> {
    let mut diagnostics = Diagnostics::default();
    let rules = compile_alone("a.xml", xml, &BTreeMap::from([("orb".into(), 1)]), &mut diagnostics);
    assert_eq!(rules.is_none(), diagnostics.has_errors());
    let rules = rules?;
    let patterns = Patterns::read(&Part::open(&rules, PartKind::Rules).unwrap()).unwrap();
    patterns.validate().unwrap();
    Some(run(&patterns))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    compile_and_run(bytes);
    if let Some(sum) = str::from_utf8(bytes).ok().filter(|text| !text.contains('<')) {
        let xml = format!(
            "<bulletml type='horizontal'>
             <action label='top'><actionRef label='a'><param>{sum}</param></actionRef></action>
             <action label='a'>
             <accel><horizontal>{sum}</horizontal><term>$1</term></accel>
             <fire><direction type='absolute'>{sum}</direction><speed>$1</speed><bullet/></fire>
             </action></bulletml>"
        );
        assert!(matches!(compile_and_run(xml.as_bytes()), None | Some(0)));
    }
    let table =
        [Pattern { name: Name::of("a"), code: Span { first: 0, count: bytes.len() as u32 } }];
    let patterns = Patterns { patterns: &table, code: bytes };
    if patterns.validate().is_ok() {
        run(&patterns);
    }
});
