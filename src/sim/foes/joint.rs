//! Parts: limbs that swing from their parents, satellites that orbit them, chains that trail.
//! Parents are older than their parts and so move first.

use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::tree::Actor;
use hadal_engine::work;
use hadal_pack::Span;
use hadal_pack::rules::{Facing, Joint, MAX_FAMILY_DEPTH, Rules};

use super::guns::Mount;
use super::{Enemy, EnemyHandle, Foes};
use crate::kinds;
use crate::sim::invariants::Assured;
use crate::sim::step::Tick;

/// An angle's bits in one degree.
const BITS_PER_DEGREE: Fx = Fx::lit("182.044");

impl Foes {
    /// Gives `parent` the parts on `joints`, and those parts theirs.
    pub(super) fn grow_parts(
        &mut self,
        parent: EnemyHandle,
        joints: Span,
        reserved: usize,
        depth: usize,
        tick: &Tick<'_>,
    ) {
        let rules = tick.rules;
        let Some(Enemy { mirrored, of_boss, .. }) =
            self.enemies.get(parent).assured().map(|actor| actor.body)
        else {
            return;
        };
        for (index, joint) in (joints.first..).zip(joints.of(rules.joints)) {
            let mut previous = parent;
            for link in 0..joint.count {
                let id = if link + 1 == joint.count { joint.tip } else { joint.breed };
                let Some(part_breed) =
                    id.of(rules.breeds).assured().filter(|_| depth < MAX_FAMILY_DEPTH)
                else {
                    return;
                };
                work::count(kinds::ENEMY_BIRTHS, 1);
                let mut part = Enemy::new(id, part_breed, mirrored, of_boss);
                part.joint = Some([index as u16, link.into()]);
                // Only the tip of a chain has the name, so a gun fires once from each chain.
                let name =
                    if link + 1 == joint.count { joint.name } else { hadal_pack::Name::NONE };
                let actor = Actor::new(part, Vec2::px(1, 0)).named(name);
                let Some(handle) = self.enemies.spawn_child_leaving(reserved, previous, actor)
                else {
                    return;
                };
                self.move_part(handle, rules);
                // Taking its place is no movement for the next link to be dragged by.
                if let Some(actor) = self.enemies.get_mut(handle) {
                    actor.body.velocity = Vec2::ZERO;
                }
                self.grow_parts(handle, part_breed.joints, reserved, depth + 1, tick);
                self.mount_guns(handle, part_breed.guns, Mount::Breed, tick);
                previous = handle;
            }
        }
    }

    pub(super) fn move_part(&mut self, handle: EnemyHandle, rules: &Rules<'_>) -> Option<()> {
        let parent = &self.enemies.get(self.enemies.parent(handle).assured()?)?.body;
        let parent_breed = parent.breed(rules)?;
        let Actor { body: part, offset: before, .. } = self.enemies.get(handle)?;
        let [index, link] = part.joint?;
        let joint = rules.joints.get(usize::from(index)).assured()?;
        let aims = part.breed(rules)?.facing() == Facing::Ship;
        let (offset, angle, faces_right) = if joint.trails != 0 {
            let length_px = if link == 0 { joint.offset_px[0].max(joint.offset_px[1]) } else { 0 };
            let length = px(if length_px > 0 { length_px } else { joint.link_px }.into());
            let away = Angle::of(*before - parent.velocity);
            (away.vector(length), away + Angle::DOWN, part.faces_right)
        } else {
            let orbit = Angle::from_bits(joint.orbit_step.wrapping_mul(part.age_ticks));
            let offset = match link {
                0 => parent.place(parent_breed, orbit.rotate(joint.offset_px.into())),
                _ => parent.angle.vector(px(joint.link_px.into())),
            };
            let turn = bent(joint, link, part.age_ticks, parent.bend);
            let reversed = parent.faces_right != parent.is_upside_down(parent_breed);
            (offset, parent.angle + if reversed { -turn } else { turn }, parent.faces_right)
        };
        let (bend, velocity) = (parent.bend, parent.velocity + offset - *before);
        let Actor { body: part, offset: moved, .. } = self.enemies.get_mut(handle)?;
        (*moved, part.faces_right, part.bend, part.velocity) =
            (offset, faces_right, bend, velocity);
        if !aims {
            part.angle = angle;
        }
        Some(())
    }
}

/// A link's angle to its parent.
fn bent(joint: &Joint, link: u16, age_ticks: u16, bend_degrees: Fx) -> Angle {
    let phase = (joint.swing_step.wrapping_mul(age_ticks))
        .wrapping_add(joint.swing_phase)
        .wrapping_sub(joint.swing_lag.wrapping_mul(link));
    let swing = Angle::from_bits(phase).sin().wrapping_mul_int(joint.swing.into());
    let flex = bend_degrees.wrapping_mul(joint.flex).wrapping_mul(BITS_PER_DEGREE);
    let rest = if link == 0 { joint.angle } else { 0 };
    Angle::from_bits(rest.wrapping_add((swing.wrapping_add(flex).to_bits() >> 16) as u16))
}
