//! A pilot that sees what a player sees and sends only commands.
//! It tries each way of moving against where the bullets are heading, and takes the safest.

use hadal_engine::math::{Vec2, px};
use hadal_pack::rules::{Rules, Traits};
use heapless::Vec;

use crate::world::{ShipState, World};
use crate::{Command, Commands};

const HORIZON_TICKS: i32 = 24;
const SIGHT: i32 = 130;
/// Within this of a threat's edge, a plan counts as risky.
const COMFORT_PX: i32 = 7;
const HOME_X_PX: i32 = 90;
const MOVE_TICKS: [i32; 2] = [5, 16];

struct Threat {
    position: Vec2,
    velocity: Vec2,
    reach_px: [i32; 2],
}

pub(crate) fn decide(world: &World, rules: &Rules<'_>) -> Commands {
    let Some(kind) = world.ship_rules(rules) else { return Commands::NONE };
    let ship = world.ship_position();
    let threats = threats(world, rules, ship);
    let ahead = world.prey(rules).filter(|prey| prey.x > ship.x);
    let prey = ahead.min_by_key(|&prey| (prey - ship).length_squared());
    let goal = Vec2::new(px(HOME_X_PX), prey.map_or(px(143), |prey| prey.y));
    let fire = Commands::NONE.with(Command::Fire, true);
    let plans = [world.boss.is_some(), world.boss.is_none()].into_iter().flat_map(|focus| {
        let ways = (0..9).map(|way| [(way + 1) % 3 - 1, (way / 3 + 1) % 3 - 1]);
        ways.flat_map(move |way| {
            MOVE_TICKS.map(|ticks| (fire.with(Command::Focus, focus).moving(way), ticks))
        })
    });
    let cost = |&(commands, move_ticks): &(Commands, i32)| {
        let step = World::ship_step(kind, commands);
        let (x, y) = (World::ship_bounds(ship + step * px(4)) - goal).pixel();
        risk(ship, step, move_ticks, &threats) + (x.abs() >> 3) + (y.abs() >> 2)
    };
    let best = plans.min_by_key(cost).map_or(fire, |(commands, _)| commands);
    best.with(Command::Bomb, world.ship.is(ShipState::Struck))
}

fn threats(world: &World, rules: &Rules<'_>, ship: Vec2) -> Vec<Threat, 160> {
    let bodies =
        world.hitboxes(rules).filter(|hitbox| !hitbox.traits.has(Traits::HARMLESS)).map(|hitbox| {
            Threat {
                position: hitbox.centre,
                velocity: world
                    .enemies
                    .get(hitbox.enemy)
                    .map_or(Vec2::ZERO, |actor| actor.body.velocity),
                reach_px: hitbox.reach_px.map(|reach| i32::from(reach) + 4),
            }
        });
    let bullets = world.bullets.iter().map(|(_, bullet)| {
        let radius = rules
            .looks
            .get(usize::from(bullet.look))
            .map_or(0, |look| look.radius_px.to_num::<i32>());
        Threat { position: bullet.position, velocity: bullet.velocity(), reach_px: [radius + 2; 2] }
    });
    let in_sight =
        |threat: &Threat| (threat.position + threat.velocity * px(8)).is_within(ship, px(SIGHT));
    bodies.chain(bullets).filter(in_sight).take(160).collect()
}

/// How near the ship comes to threats if it moves by `step` for `move_ticks` and then waits.
fn risk(mut ship: Vec2, step: Vec2, move_ticks: i32, threats: &[Threat]) -> i32 {
    let mut risk = 0;
    for tick in 1..=HORIZON_TICKS {
        if tick <= move_ticks {
            ship = World::ship_bounds(ship + step);
        }
        for threat in threats {
            let (x, y) = (threat.position + threat.velocity * px(tick) - ship).pixel();
            let clearance = (x.abs() - threat.reach_px[0]).max(y.abs() - threat.reach_px[1]);
            if clearance < COMFORT_PX {
                let depth = if clearance <= 0 { 60 } else { COMFORT_PX - clearance };
                risk += depth * (HORIZON_TICKS + 1 - tick);
            }
        }
    }
    risk
}
