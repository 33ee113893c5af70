//! Weapons, and ships that inherit.

use hadal::Command::{Bomb, Fire, Right};
use hadal::{Hadal, Launch, Setup};

use super::{ENTRY_TICKS, Mod, alive, has_killed, hold, until};

const TIERED: &str = "[gun]\nbarrel = [
    { sprite = 'dot', damage = 1, speed = 1, every = 9, tiers = [1, 1] },
    { sprite = 'dot', damage = 1, speed = 1, every = 9, tiers = [2, 8], count = 10 },
    { sprite = 'dot', damage = 1, speed = 1, every = 9, tiers = [5, 8], count = 2, from = 'drones' },
    { sprite = 'dot', damage = 1, speed = 1, every = 9, tiers = [8, 8], count = 20, from = 'drone_4' },
]";

/// The shots of one pull of the trigger, once all others are gone.
fn volley(game: &mut Hadal<'_>) -> u32 {
    hold(game, &[], 100);
    hold(game, &[Fire], 1);
    alive(game, "shots")
}

#[test]
fn barrels_fire_in_their_tiers_and_a_later_stage_starts_with_more() {
    let shots = [1, 2, 3, 5].map(|number| {
        let stage = format!("number = {number}\nend = {{ seconds = 9 }}");
        Mod::new().with("weapons/gun.toml", TIERED).stage(&stage).play(volley)
    });
    assert_eq!(shots, [1, 10, 18, 38]);
}

#[test]
fn a_power_up_adds_a_tier() {
    let stage = "number = 1\nend = { seconds = 20 }\nevent = { breed = 'gift', x = 90 }";
    let gift = "gift = { sprite = 'dot', harmless = true, drops = { power = 1 } }";
    Mod::new().with("weapons/gun.toml", TIERED).breeds(gift).stage(stage).play(|game| {
        hold(game, &[], ENTRY_TICKS);
        until(game, &[Fire], has_killed).unwrap();
        until(game, &[], |game| alive(game, "pickups") == 0).unwrap();
        assert_eq!(volley(game), 10);
    });
}

#[test]
fn each_tier_above_a_barrels_first_adds_its_damage() {
    let boss = "boss = { sprite = 'dot', attack = { title = 'A', health = 1000 } }";
    let damage = |number| {
        let stage = format!("number = {number}\nevent = {{ breed = 'boss', x = 400 }}");
        Mod::new()
            .gun("speed = 8, tier_damage = 7, tiers = [3, 8]")
            .breeds(boss)
            .stage(&stage)
            .play(|game| {
                until(game, &[], |game| game.status().boss_health.is_some()).unwrap();
                hold(game, &[Fire], 1);
                hold(game, &[], 60);
                1000 - game.status().boss_health.unwrap()
            })
    };
    assert_eq!([1, 2, 3].map(damage), [0, 10, 24]);
}

#[test]
fn shots_pierce_home_and_aim() {
    let kills = |keys: &str, wave: &str| {
        let stage =
            format!("end = {{ seconds = 9 }}\nevent = {{ breed = 'cod', x = 250, {wave} }}");
        Mod::new().gun(keys).breeds("cod = { sprite = 'dot' }").stage(&stage).play(|game| {
            hold(game, &[], ENTRY_TICKS);
            hold(game, &[Fire], 1);
            hold(game, &[], 90);
            game.summary().kills
        })
    };
    let row = "count = 5, step = [40, 0]";
    assert_eq!([kills("speed = 8", row), kills("speed = 8, pierces = 2", row)], [1, 3]);
    let aside = ["", ", homing = 360", ", aims = true", ", angle = -25"];
    assert_eq!(aside.map(|keys| kills(&format!("speed = 8{keys}"), "y = 60")), [0, 1, 1, 1]);
}

#[test]
fn a_weapon_can_be_a_bomb_that_stops_firing() {
    let brief = Mod::new().gun("speed = 1, lifetime = 4, until = 0.5, count = 3");
    brief.stage("end = { seconds = 9 }").play(|game| {
        hold(game, &[], ENTRY_TICKS);
        hold(game, &[Bomb], 1);
        hold(game, &[], 90);
        assert_eq!(alive(game, "shots"), 5 * 3);
    });
}

#[test]
fn a_ship_and_a_weapon_inherit_what_they_do_not_give() {
    Mod::new()
        .gun("speed = 1, count = 7")
        .with("weapons/heir.toml", "bright = { inherits = 'gun', flash = true }")
        .with("ships/heir.toml", "a = { inherits = 'sub', number = 2, speed = 5, shot = 'bright' }")
        .stage("end = { seconds = 9 }")
        .play(|game| {
            let flown = [0, 1].map(|ship| {
                game.launch(Launch::Run(Setup { ship, ..game.summary().setup }));
                let (shots, x) = (volley(game), game.status().ship.pixel().0);
                hold(game, &[Right], 10);
                (shots, game.status().ship.pixel().0 - x)
            });
            assert_eq!(flown, [(7, 30), (7, 50)]);
        });
}
