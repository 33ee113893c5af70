//! Fields as bytes. Files depend on every one of these layouts.

use std::fmt::Debug;

use hadal_engine::math::Fx;
use hadal_engine::pack::Name;
use hadal_engine::persist::{Damaged, Persist, Reader, Writer, hash};
use hadal_engine::scene::Load;

use crate::saved;

type Short = heapless::Vec<u8, 2>;

#[track_caller]
fn assert_layout<T: Persist + Default + PartialEq + Debug>(value: T, bytes: &[u8]) {
    assert_eq!(saved(&value), bytes);
    for len_bytes in 0..bytes.len() {
        assert_eq!(Reader(&bytes[..len_bytes]).read::<T>(), Err(Damaged));
    }
    let mut from = Reader(bytes);
    assert_eq!((from.read(), from.0), (Ok(value), &[][..]));
}

#[test]
fn values_are_little_endian_fields_with_no_padding() {
    assert_layout(0x0102_0304_0506_0708_u64, &[8, 7, 6, 5, 4, 3, 2, 1]);
    assert_layout(-2_i16, &[0xFE, 0xFF]);
    assert_layout(Fx::lit("1.5"), &[0, 0x80, 1, 0]);
    assert_layout(Name(7), &[7, 0, 0, 0]);
    assert_layout(Load::OverRunning, &[2]);
    assert_layout([true, false], &[1, 0]);
    assert_layout([Some(9_u8), None], &[1, 9, 0]);
    assert_layout(Short::from([5, 6]), &[2, 0, 5, 6]);
}

#[test]
fn values_that_a_type_cannot_have_are_refused() {
    assert_eq!(Reader(&[2]).read::<bool>(), Err(Damaged));
    assert_eq!(Reader(&[3]).read::<Load>(), Err(Damaged));
    assert_eq!(Reader(&[3, 0, 1, 2, 3]).read::<Short>(), Err(Damaged));
    assert_eq!(Damaged.to_string(), "the saved state is damaged");
}

#[test]
fn loading_replaces_what_was_there() {
    let (mut list, mut option) = (Short::from([5, 6]), Some(1_u8));
    let mut from = Reader(&[1, 0, 7, 0]);
    list.load(&mut from).and_then(|()| option.load(&mut from)).unwrap();
    assert_eq!((list.as_slice(), option), (&[7][..], None));
}

#[test]
fn what_does_not_fit_a_buffer_is_counted_and_dropped() {
    let mut buffer = [0; 6];
    let mut out = Writer::new(&mut buffer);
    [0x0201_u16, 0x0403].save(&mut out);
    u32::MAX.save(&mut out);
    assert_eq!((out.len_bytes(), out.is_hash()), (8, false));
    assert_eq!(buffer, [1, 2, 3, 4, 0, 0]);
}

#[test]
fn hash_is_the_xxh64_of_the_fields() {
    let hashed = hash(|out| {
        assert!(out.is_hash());
        b"abc".save(out);
    });
    assert_eq!(hashed, 0x44BC_2CF5_AD77_0999);
}
