//! Swarms, a boss's death, and what breeds and tuning are to the shoal.

use hadal::Command::{Fire, Flare};

use super::{ENTRY_TICKS, Mod, alive, has_killed, hold, is_hit, until};

pub const SHOAL: &str = "shoal = true\nmotes_per_multiplier = 50\nflare_least_motes = 10";

fn swarm(keys: &str, x: i32) -> Mod {
    let ball = "[ball]\nsprite = 'dot'\nscore = 5000\nswarm = { count = 600, radius = [40, 40], score = 10 }";
    let stage = format!("end = {{ seconds = 100 }}\nevent = {{ breed = 'ball', x = {x} }}");
    Mod::new().breeds(&format!("{ball}\n{keys}")).stage(&stage)
}

#[test]
fn a_swarm_is_shot_fish_by_fish_and_the_last_pays_for_its_leader() {
    swarm("lifetime = 0", 300).gun("speed = 8, count = 13, gap = 8").play(|game| {
        hold(game, &[], ENTRY_TICKS);
        assert_eq!((game.status().swarm, alive(game, "enemies")), (600, 1));
        let is_gone = |game: &hadal::Hadal<'_>| {
            let (left, run) = (u64::from(game.status().swarm), game.summary());
            let paid = if left == 0 { (11_000, 1) } else { (10 * (600 - left), 0) };
            assert_eq!((run.score, run.kills), paid);
            left == 0
        };
        assert!(until(game, &[Fire], is_gone).is_some_and(|ticks| ticks > 60));
        assert_eq!(alive(game, "enemies"), 0);
    });
}

#[test]
fn a_swarm_is_harmless_and_leaves_with_its_leader_for_nothing() {
    swarm("path = { velocity = [-2, 0] }", 400).play(|game| {
        hold(game, &[], ENTRY_TICKS);
        until(game, &[], |game| is_hit(game) || game.status().swarm == 0).unwrap();
        assert_eq!((is_hit(game), game.status().peak_swarm, game.summary().score), (false, 600, 0));
    });
}

/// Kills in a row, far from the ship: the motes in hand, the longest chain and the score.
fn hunt(tunings: &[&str]) -> (u16, u32, u64) {
    let stage =
        "end = { seconds = 9 }\nevent = { breed = 'cod', x = 300, count = 4, step = [40, 0] }";
    let cod = Mod::new().breeds("cod = { sprite = 'dot', score = 100, motes = 25 }").stage(stage);
    let chain = format!("{SHOAL}\nchain_seconds = 5\nchain_step = 1\nmax_multiplier = 9");
    let tuned =
        tunings.iter().fold(cod.with("tuning.toml", chain), |all, it| all.with("tuning.toml", it));
    tuned.play(|game| {
        until(game, &[Fire], |game| game.summary().kills == 4).unwrap();
        let (motes, run) = (game.status().motes, game.summary());
        hold(game, &[Flare], 1);
        assert_eq!(game.status().flares, u16::from(motes > 0));
        (motes, run.best_chain, run.score)
    })
}

#[test]
fn the_shoal_multiplies_and_without_it_the_chain_does() {
    let (shoal, chain) = (hunt(&[]), hunt(&["shoal = false"]));
    assert_eq!(shoal, (100, 4, 100 + 100 + 200 + 200));
    assert_eq!(chain, (0, 4, 100 + 200 + 300 + 400));
    assert_eq!(hunt(&["lives = 2"]), shoal);
    assert_eq!(hunt(&["max_multiplier = 8"]), chain, "to tune the chain is to choose it");
    assert_eq!(hunt(&["max_multiplier = 8", "shoal = true"]), shoal);
}

#[test]
fn a_predator_comes_only_to_a_large_shoal_and_eats_it() {
    let after = |motes, eats| {
        let ray = format!(
            "ray = {{ sprite = 'dot', harmless = true, hitbox = [400, 260], drawn_by = 500, eats = {eats} }}"
        );
        let events = "{ breed = 'cod', x = 400 }, { at = 4, breed = 'ray', x = 150 }";
        Mod::new()
            .with("tuning.toml", SHOAL)
            .breeds(&format!("cod = {{ sprite = 'dot', motes = {motes} }}\n{ray}"))
            .stage(&format!("end = {{ seconds = 9 }}\nevent = [{events}]"))
            .play(|game| {
                until(game, &[Fire], has_killed).unwrap();
                hold(game, &[], 6 * 60);
                (alive(game, "enemies"), game.status().motes)
            })
    };
    assert_eq!([after(499, true), after(500, false)], [(0, 499), (1, 500)]);
    assert!(matches!(after(500, true), (1, ..450)));
}

/// From the blow that beats the boss `breed`: the ticks until it is gone, and each count of enemies.
fn dying(breed: &str, seconds: u32) -> (u32, Vec<u32>) {
    let breeds = format!(
        "fin = {{ sprite = 'dot', ghostly = true }}\nheir = {{ inherits = 'boss' }}\n\
         [boss]\nsprite = 'dot'\nscore = 700\npart = {{ breed = 'fin', count = 3 }}\n\
         attack = {{ title = 'A', health = 10 }}\n\
         death = {{ seconds = {seconds}, path = {{ move = 'glide', to = [72, 143], seconds = 1 }} }}"
    );
    let stage = format!("event = {{ breed = '{breed}', x = 300 }}");
    Mod::new().breeds(&breeds).stage(&stage).play(|game| {
        until(game, &[], |game| game.status().boss_health.is_some()).unwrap();
        until(game, &[Fire], |game| game.status().boss_health.is_none()).unwrap();
        let mut counts = Vec::new();
        let ticks = until(game, &[], |game| {
            counts.push(alive(game, "enemies"));
            is_hit(game) || has_killed(game)
        });
        assert_eq!((is_hit(game), game.summary().kills), (false, 1));
        counts.dedup();
        (ticks.unwrap(), counts)
    })
}

#[test]
fn a_boss_with_a_death_sheds_its_parts_harmlessly_for_as_long_as_that_says() {
    let (short, long, heir) = (dying("boss", 3), dying("boss", 5), dying("heir", 5));
    assert_eq!((long.0 - short.0, long.1), (2 * 60, vec![4, 3, 2, 1, 0]));
    assert_eq!((short.0 - heir.0, heir.1), (3 * 60 - 110, vec![4, 0]), "it is not inherited");
}
