//! The counter behind every claim of "no allocation".

use std::hint::black_box;
use std::sync::Barrier;

use crate::allocations_in;

#[test]
fn counter_notices_every_kind_of_allocation() {
    assert_eq!(allocations_in(|| drop(black_box(Box::new(1)))), 1);
    assert_eq!(allocations_in(|| drop(black_box(vec![0u8; 64]))), 1);
    let mut growing = vec![1u8];
    assert_eq!(allocations_in(|| black_box(&mut growing).reserve(4096)), 1);
    assert_eq!(allocations_in(|| drop(growing)), 0);
}

#[test]
fn other_threads_do_not_count() {
    let meet = Barrier::new(2);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            meet.wait();
            meet.wait();
            black_box(Box::new(1));
            meet.wait();
        });
        meet.wait();
        assert_eq!(allocations_in(|| (0..2).for_each(|_| _ = meet.wait())), 0);
    });
}
