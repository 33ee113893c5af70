//! The actor tree.

use hadal_engine::math::Vec2;
use hadal_engine::pack::Name;
use hadal_engine::persist::{Persist, Reader, Writer};
use hadal_engine::tree::{Actor, ActorHandle, LinkError, MAX_DEPTH, Status, Tree};

type Family = Tree<u8, 48>;

/// A line of `N` actors, each a pixel right of its parent.
fn line<const N: usize>() -> (Family, [ActorHandle<u8>; N]) {
    let mut tree = Family::new();
    tree.open(48);
    let mut parent = None;
    let handles = std::array::from_fn(|index| {
        let actor = Actor::new(index as u8, Vec2::px(1, 0));
        parent = match parent {
            Some(parent) => tree.spawn_child(parent, actor),
            None => tree.spawn(actor),
        };
        parent.unwrap()
    });
    tree.sweep();
    (tree, handles)
}

fn loner(tree: &mut Family) -> ActorHandle<u8> {
    tree.spawn(Actor::new(0, Vec2::px(50, 50))).unwrap()
}

#[test]
fn child_moves_with_its_parent() {
    let (mut tree, [root, middle, tip]) = line();
    tree.get_mut(root).unwrap().offset = Vec2::px(100, 40);
    assert_eq!(tree.position(tip), Some(Vec2::px(102, 40)));
    assert_eq!(
        (tree.parent(tip), tree.root(tip), tree.parent(root)),
        (Some(middle), Some(root), None)
    );
}

#[test]
fn part_that_breaks_off_stays_where_it_was_and_outlives_its_old_parent() {
    let (mut tree, [root, middle, tip]) = line();
    tree.set_parent(middle, None).unwrap();
    tree.kill(root);
    assert_eq!(tree.position(tip), Some(Vec2::px(3, 0)));
}

#[test]
fn death_passes_down_and_the_sweep_frees_the_slots() {
    let (mut tree, [root, middle, tip]) = line();
    tree.kill(middle);
    tree.kill(middle);
    assert_eq!(
        [root, middle, tip].map(|actor| tree.status(actor)),
        [Status::Active, Status::Dead, Status::Dead]
    );
    assert_eq!((tree.count(), tree.room()), (1, 45));
    tree.sweep();
    assert_eq!((tree.status(tip), tree.count(), tree.room()), (Status::Unused, 1, 47));
}

#[test]
fn death_reaches_children_older_than_their_parents() {
    let (mut tree, [oldest]) = line();
    let [middle, youngest] = [(); 2].map(|()| loner(&mut tree));
    tree.set_parent(oldest, Some(middle)).unwrap();
    tree.set_parent(middle, Some(youngest)).unwrap();
    assert_eq!(tree.position(oldest), Some(Vec2::px(1, 0)));
    tree.kill(youngest);
    assert_eq!(tree.count(), 0);
}

#[test]
fn child_born_in_the_frame_its_parent_dies_goes_with_it_in_either_order() {
    let (mut tree, [parent]) = line();
    let before = tree.spawn_child(parent, Actor::new(1, Vec2::ZERO)).unwrap();
    tree.kill(parent);
    assert_eq!(tree.spawn_child(parent, Actor::new(2, Vec2::ZERO)), None);
    assert_eq!(tree.status(before), Status::Dead);
    tree.sweep();
    assert_eq!((tree.room(), tree.usage().refused), (48, 0));
}

#[test]
fn cycle_is_refused() {
    let (mut tree, [root, _, tip]) = line();
    assert_eq!(tree.set_parent(root, Some(tip)), Err(LinkError::Cycle));
    assert_eq!(tree.set_parent(root, Some(root)), Err(LinkError::Cycle));
    tree.kill(tip);
    assert_eq!(tree.set_parent(root, Some(tip)), Err(LinkError::Gone));
}

#[test]
fn depth_is_bounded_for_births_and_for_adoptions() {
    let (mut tree, chain) = line::<{ MAX_DEPTH + 1 }>();
    assert_eq!(tree.spawn_child(chain[MAX_DEPTH], Actor::new(0, Vec2::ZERO)), None);
    let other = loner(&mut tree);
    assert_eq!(tree.set_parent(chain[0], Some(other)), Err(LinkError::TooDeep));
    assert_eq!(tree.set_parent(chain[1], Some(other)), Ok(()));
}

#[test]
fn status_is_limited_by_the_ancestors() {
    let (mut tree, [root, child]) = line();
    let cases = [
        (Status::UpdateOnly, Status::Active, Status::UpdateOnly),
        (Status::DrawOnly, Status::Active, Status::DrawOnly),
        (Status::DrawOnly, Status::UpdateOnly, Status::Resting),
        (Status::Active, Status::Resting, Status::Resting),
        (Status::Active, Status::Active, Status::Active),
    ];
    for (above, own, in_force) in cases {
        tree.set_status(root, above);
        tree.set_status(child, own);
        assert_eq!(tree.status(child), in_force);
    }
}

#[test]
fn placed_agrees_with_position_and_status() {
    let (mut tree, [root, middle, ..]) = line::<4>();
    tree.spawn_child(root, Actor::new(0, Vec2::px(3, 5))).unwrap();
    loner(&mut tree);
    tree.spawn_child(middle, Actor::new(0, Vec2::px(-7, 2))).unwrap();
    tree.set_status(middle, Status::DrawOnly);
    assert_eq!(tree.placed().count(), 7);
    for (handle, _, position, status) in tree.placed() {
        assert_eq!((Some(position), status), (tree.position(handle), tree.status(handle)));
    }
}

#[test]
fn deferred_status_waits_for_the_next_frame() {
    let (mut tree, [root, child]) = line();
    tree.defer_status(child, Status::DrawOnly);
    assert_eq!(tree.status(child), Status::Active);
    tree.sweep();
    assert_eq!(tree.status(child), Status::DrawOnly);
    tree.defer_status(root, Status::Dead);
    assert_eq!(tree.count(), 2);
    tree.sweep();
    assert_eq!(tree.status(child), Status::Unused);
}

#[test]
fn find_by_name_looks_only_in_one_family() {
    let (mut tree, [crab, arm]) = line();
    let claw = Actor::new(0, Vec2::ZERO).named(Name::of("claw"));
    let other_crab = loner(&mut tree);
    let claws = [arm, other_crab, crab].map(|parent| tree.spawn_child(parent, claw).unwrap());
    assert!(tree.find(crab, Name::of("claw")).eq([claws[0], claws[2]]));
    assert_eq!(tree.find(crab, Name::of("fin")).count(), 0);
}

#[test]
fn saved_tree_loads_and_one_with_a_cycle_does_not() {
    let (mut tree, [_, _, tip]) = line();
    let mut bytes = vec![0; 512];
    let mut out = Writer::new(&mut bytes);
    tree.save(&mut out);
    let len = out.len_bytes();
    tree.load(&mut Reader(&bytes)).unwrap();
    assert_eq!(tree.position(tip), Some(Vec2::px(3, 0)));
    // The last actor ends with its parent's slot and generation, and three one-byte fields.
    bytes[len - 9] = 2;
    assert!(tree.load(&mut Reader(&bytes)).is_err());
}
