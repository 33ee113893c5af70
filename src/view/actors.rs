//! The world's actors, back to front. Enemy bullets go over everything else.

use hadal_engine::animation;
use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::raster::Style;
use hadal_pack::graphics::FrameId;
use hadal_pack::rules::MAX_LOOKS;

use super::Canvas;
use crate::assets::{Clip, Remap};
use crate::session::Session;
use crate::world::{Bullet, ShipState, TALLY_TICKS, World};
use crate::{Command, SceneId, Switch};

const FADE_TICKS: u32 = 32;

pub(super) fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let world = &session.world;
    let reach_px = if session.settings.switches.has(Switch::LessShake) { 1 } else { i8::MAX };
    let [x, y] = world.effects.shake_px.map(|px| i32::from(px.clamp(-reach_px, reach_px)));
    let shake = Vec2::px(x, y);
    canvas.list.shake(x, y);
    super::enemies::draw(session, shake, canvas);
    draw_shots(world, canvas);
    draw_crew(session, shake, canvas);
    draw_particles(world, shake, canvas);
    canvas.list.front_layers();
    draw_pickups(world, canvas);
}

fn draw_pickups(world: &World, canvas: &mut Canvas<'_>) {
    // Pearls come by the hundred, and all show one frame.
    let mut last = None;
    for (_, pickup) in world.pickups.iter() {
        if last.is_none_or(|(kind, _)| kind != pickup.kind) {
            let kind = canvas.rules.pickups.get(usize::from(pickup.kind));
            last = kind.map(|kind| (pickup.kind, canvas.frame_at(kind.clip, world.ticks)));
        }
        if let Some((_, frame)) = last {
            canvas.frame(frame, pickup.position);
        }
    }
}

/// What nothing may hide.
pub(super) fn draw_front(session: &Session, canvas: &mut Canvas<'_>) {
    draw_bullets(&session.world, canvas);
    draw_sights(session, canvas);
    if !is_paused(session) {
        draw_fades(session, canvas);
    }
}

fn draw_shots(world: &World, canvas: &mut Canvas<'_>) {
    for (_, shot) in world.shots.iter() {
        let frame = canvas.content.frame(&shot.animator);
        match shot.drawn_toward.filter(|&drawn| drawn != shot.heading) {
            Some(drawn) => canvas.list.rotated(
                canvas.graphics,
                frame,
                shot.position,
                shot.heading - drawn,
                Fx::ONE,
                Style::PLAIN,
            ),
            None => canvas.frame(frame, shot.position),
        }
    }
}

/// Whether the run stands still under a menu, which a passing effect must then not hide or dim.
fn is_paused(session: &Session) -> bool {
    let viewer = &session.pages.watch.head;
    session.scenes.contains(SceneId::Pause)
        || (session.scenes.contains(SceneId::Watch) && (viewer.paused || viewer.playback.is_over()))
}

fn draw_crew(session: &Session, shake: Vec2, canvas: &mut Canvas<'_>) {
    let (crew, is_paused) = (&session.world.crew, is_paused(session));
    let struck = session.world.ship.is(ShipState::Struck);
    let style = if struck { Style::recolour(canvas.remap(Remap::Hurt)) } else { Style::PLAIN };
    for (handle, actor) in crew.iter().rev() {
        // A ship that blinks is updated but not drawn.
        let status = crew.status(handle);
        let shows = status.draws() || (is_paused && status.updates());
        if let Some(position) = crew.position(handle).filter(|_| shows) {
            let (frame, (x, y)) =
                (canvas.content.frame(&actor.body.animator), (position + shake).pixel());
            canvas.list.styled(canvas.graphics, frame, x, y, style);
        }
    }
}

fn draw_particles(world: &World, shake: Vec2, canvas: &mut Canvas<'_>) {
    for (_, particle) in world.effects.particles.iter() {
        let position = particle.position + shake;
        if particle.scale != 0 {
            canvas.shock_wave(canvas.content.frame(&particle.animator), position, particle.scale);
        } else if particle.heading == Angle::UP {
            canvas.actor(&particle.animator, position);
        } else {
            let frame = canvas.content.frame(&particle.animator);
            canvas.list.rotated(
                canvas.graphics,
                frame,
                position,
                particle.heading,
                Fx::ONE,
                Style::PLAIN,
            );
        }
    }
}

/// How all bullets of one look are drawn in this frame.
#[derive(Clone, Copy)]
struct LookFrames {
    first: u16,
    facing_mask: u16,
}

pub(crate) fn draw_bullets(world: &World, canvas: &mut Canvas<'_>) {
    let mut looks = [LookFrames { first: FrameId::PLACEHOLDER.0, facing_mask: 0 }; MAX_LOOKS];
    for (frames, look) in looks.iter_mut().zip(canvas.rules.looks) {
        let sheet = canvas.content.sheet(look.clip);
        if look.directional == 0 {
            frames.first =
                sheet.frame(animation::frame_at(&canvas.rules.clips, look.clip, world.ticks)).0;
        } else if sheet.frame_count() >= 32 {
            *frames = LookFrames { first: sheet.frame(0).0, facing_mask: 31 };
        }
    }
    let looks = &looks;
    let member = move |bullet: &Bullet| {
        #[allow(clippy::indexing_slicing, reason = "a remainder is under the length")]
        let LookFrames { first, facing_mask } = looks[usize::from(bullet.look) % MAX_LOOKS];
        let (x, y) = bullet.position.pixel();
        (FrameId(first.wrapping_add(u16::from(bullet.facing()) & facing_mask)), x, y)
    };
    canvas.list.sprites(canvas.graphics, world.bullets.as_slice(), member);
}

/// The hitbox while focused, and the pointer for a ship that aims.
fn draw_sights(session: &Session, canvas: &mut Canvas<'_>) {
    let world = &session.world;
    if world.ship.commands.has(Command::Focus) && !world.ship.is(ShipState::Dying) {
        canvas.clip(Clip::Hitbox, world.ship_position());
    }
    if let Some(aim) = world.ship.commands.aim() {
        let along_aim = world.ship_position() + aim.vector(hadal_engine::math::px(72));
        canvas.clip(Clip::Reticle, session.controls.pointer().unwrap_or(along_aim));
    }
}

fn draw_fades(session: &Session, canvas: &mut Canvas<'_>) {
    let (world, timeline) = (&session.world, &session.world.timeline);
    let from_edge_ticks =
        timeline.age_ticks.min(TALLY_TICKS.saturating_sub(timeline.tally_ticks).into());
    if from_edge_ticks < FADE_TICKS {
        canvas.list.fade([2, 8, 20], (255 - from_edge_ticks * 8) as u8);
    }
    if world.effects.flash > 0 {
        let halvings = if session.settings.switches.has(Switch::LessFlashing) { 3 } else { 0 };
        canvas.list.fade([235, 255, 255], world.effects.flash >> halvings);
    }
}
