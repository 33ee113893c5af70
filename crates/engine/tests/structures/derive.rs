//! `#[derive(Persist)]` and `#[derive(Blank)]`.

use hadal_engine::Blank;
use hadal_engine::persist::{self, Damaged, Persist, Reader, VersionedReader, Writer};
use hadal_engine::pool::Pool;

#[derive(Blank, Clone, Copy, Debug, Default, PartialEq, Persist)]
enum Fuel {
    #[default]
    Oil,
    Gas = 7,
}

#[derive(Blank, Clone, Copy, Debug, Default, PartialEq, Persist)]
struct Torch {
    fuel: Fuel,
    #[persist(until = 1)]
    wick: u8,
    #[persist(since = 2)]
    charge: u8,
    #[persist(cosmetic)]
    flicker: u8,
    #[persist(skip)]
    holder: u8,
}

const LIT: Torch = Torch { fuel: Fuel::Gas, wick: 1, charge: 2, flicker: 3, holder: 4 };

fn saved(value: &impl Persist, version: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut sink = |field: &[u8]| bytes.extend(field);
    let mut out = Writer::streaming(&mut sink);
    out.set_version(version);
    value.save(&mut out);
    bytes
}

#[test]
fn each_version_has_its_own_fields_and_loads_the_others_blank() {
    assert_eq!([1, 2].map(|version| saved(&LIT, version)), [[7, 1, 3], [7, 2, 3]]);
    let loaded = |version| {
        let mut torch = LIT;
        torch.load_versioned(&mut VersionedReader::new(&[0, 9, 8], version)).map(|()| torch)
    };
    assert_eq!(loaded(1), Ok(Torch { wick: 9, flicker: 8, holder: 4, ..Torch::BLANK }));
    assert_eq!(loaded(2), Ok(Torch { charge: 9, flicker: 8, holder: 4, ..Torch::BLANK }));
    assert_eq!(Reader(&[0, 9, 8]).read::<Torch>().map(|torch| torch.charge), Ok(9));
}

#[test]
fn cosmetic_field_stays_out_of_a_hash_only_when_asked() {
    let hashes = |torch: Torch| {
        let of_play = persist::hash(|out| {
            out.leave_out_cosmetic();
            torch.save(out);
        });
        (of_play, persist::hash(|out| torch.save(out)))
    };
    let (lit, dim) = (hashes(LIT), hashes(Torch { flicker: 0, ..LIT }));
    assert!(lit.0 == dim.0 && lit.1 != dim.1);
    assert_ne!(lit.0, hashes(Torch { charge: 0, ..LIT }).0);
}

#[test]
fn version_and_blame_pass_through_pools_and_options() {
    #[derive(Blank, Persist)]
    struct Cave {
        torches: Pool<Option<Torch>, 2>,
    }
    let mut cave = Cave::BLANK;
    cave.torches.open(2);
    cave.torches.spawn(Some(LIT));
    let mut bytes = saved(&cave, 1);
    cave.load_versioned(&mut VersionedReader::new(&bytes, 1)).unwrap();
    assert_eq!(cave.torches.iter().next().unwrap().1.map(|it| [it.wick, it.charge]), Some([1, 0]));

    let fuel = bytes.len() - 3;
    bytes[fuel] = 1;
    let mut from = VersionedReader::new(&bytes, 1);
    assert_eq!(cave.load_versioned(&mut from), Err(Damaged));
    assert_eq!(from.failed_field().to_string(), "torches.fuel");
}
