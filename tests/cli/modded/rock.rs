//! Rock, and the camera's route over it.

use hadal::Command::{Fire, Right};
use hadal::{Command, Finish, Hadal};

use super::{ENTRY_TICKS, Mod, has_killed, hold, is_hit, until};

const ROCK: &str = "rock = { map = 'cave', tiles = 'stone' }\nend = { seconds = 8 }";

/// Plays nearly to the end of the stage.
fn is_unhurt(game: &mut Hadal<'_>, commands: &[Command]) -> bool {
    until(game, commands, |game| is_hit(game) || game.summary().ticks == 7 * 60).unwrap();
    !is_hit(game)
}

fn ship_px(game: &Hadal<'_>) -> (i32, i32) {
    game.status().ship.pixel()
}

#[test]
fn a_wall_of_one_cell_stops_shots_of_any_speed_unless_they_grind() {
    let kills = |column, keys| {
        let stage = format!("{ROCK}\nevent = {{ at = 1, breed = 'cod', x = 400 }}");
        let walled = Mod::new().breeds("cod = { sprite = 'dot', hitbox = [80, 16] }").stage(&stage);
        walled.cave(|at, _| at == column).gun(keys).play(|game| {
            hold(game, &[], ENTRY_TICKS);
            until(game, &[Fire], has_killed).is_some()
        })
    };
    for column in 15..18 {
        assert!(!kills(column, "speed = 8") && !kills(column, "speed = 24"), "column {column}");
    }
    assert!(kills(99, "speed = 8") && kills(99, "speed = 24"));
    assert!(kills(15, "speed = 8, grinds = true"));
}

#[test]
fn rock_stops_enemy_bullets() {
    let is_shot = |column| {
        let pattern = "<bulletml><action label='top'><fire><speed>3</speed><bullet/></fire></action></bulletml>";
        Mod::new()
            .with("patterns/spit.xml", pattern)
            .with("bullets/all.toml", "dot = { sprite = 'dot', radius = 3 }")
            .breeds("cod = { sprite = 'dot', gun = { pattern = 'spit', bullet = 'dot' } }")
            .stage(&format!("{ROCK}\nevent = {{ at = 1, breed = 'cod', x = 400 }}"))
            .cave(|at, _| at == column)
            .play(|game| until(game, &[], is_hit).is_some())
    };
    assert!(is_shot(99) && !is_shot(15));
}

#[test]
fn flying_into_rock_does_no_harm() {
    Mod::new().stage(ROCK).cave(|column, _| column >= 15).play(|game| {
        assert!(is_unhurt(game, &[Right]));
        assert_eq!(ship_px(game), (15 * 16 - 10, 143));
    });
}

#[test]
fn rock_kills_only_by_crushing_however_fast_it_and_the_ship_close() {
    for (speed, seconds) in [(3, 7.0), (12, 1.5), (12, 1.0)] {
        let route =
            format!("{{ at = 1, camera = [0, 0] }}, {{ after = {seconds}, camera = [960, 0] }}");
        let ship = format!("quick = {{ inherits = 'sub', number = 2, speed = {speed} }}");
        let closing = Mod::new().with("ships/quick.toml", ship).cave(|column, _| column >= 50);
        closing.stage(&format!("{ROCK}\nevent = [{route}]")).play(|game| {
            game.launch(hadal::Launch::Run(hadal::Setup { ship: 1, ..game.summary().setup }));
            assert!(until(game, &[Right], is_hit).is_some());
            assert!(ship_px(game).0 < 40, "at {:?}, with speed {speed}", ship_px(game));
            assert!(until(game, &[], |game| game.summary().deaths == 1).is_some());
        });
    }
}

#[test]
fn the_camera_goes_in_any_direction_and_rock_pushes_the_ship_along() {
    // At first the cave's walls are the screen's edges.
    let cave =
        Mod::new().cave(|column, row| !(40..70).contains(&column) || !(40..57).contains(&row));
    let cases = [
        ([440, 0], (30, 143)),
        ([-200, 0], (209, 143)),
        ([0, 200], (72, 66)),
        ([0, -200], (72, 205)),
        ([-200, 200], (209, 66)),
    ];
    for ([right, down], (x, y)) in cases {
        let (left_px, top_px) = (640 + right, 640 + down);
        let route = format!(
            "{{ at = 2, camera = [640, 640] }}, {{ at = 6, camera = [{left_px}, {top_px}] }}"
        );
        cave.clone().stage(&format!("{ROCK}\nevent = [{route}]")).play(|game| {
            assert!(is_unhurt(game, &[]));
            let (ship_x, ship_y) = ship_px(game);
            assert!(
                (ship_x - x).abs() <= 2 && (ship_y - y).abs() <= 2,
                "{right},{down}: {ship_x},{ship_y}"
            );
        });
    }
}

#[test]
fn a_stage_lasts_until_its_camera_has_arrived() {
    let ticks = |seconds| {
        let route = format!("camera = [0, 0]\nevent = {{ at = {seconds}, camera = [0, 90] }}");
        Mod::new().stage(&route).play(|game| {
            until(game, &[], |game| game.summary().finish == Some(Finish::Cleared)).unwrap()
        })
    };
    assert_eq!(ticks(9) - ticks(4), 5 * 60);
}

#[test]
fn a_perching_breed_sits_on_the_floor_or_hangs_from_the_roof_wherever_it_is_sent() {
    let breeds =
        "[crab]\nsprite = 'dot'\nhitbox = [16, 4]\nperches = true\npath = { move = 'ground' }";
    // The camera sinks by 16, which leaves the roof at y = 80 and the floor at 208.
    let cave = Mod::new().breeds(breeds).cave(|_, row| !(6..14).contains(&row));
    let is_at = |wave: &str, y: i32| {
        let events =
            format!("{{ at = 1, breed = 'crab', {wave} }}, {{ at = 3, camera = [400, 16] }}");
        let stage = cave.clone().stage(&format!("{ROCK}\ncamera = [0, 0]\nevent = [{events}]"));
        stage.gun(&format!("speed = 8, reach = 0, offset = [0, {}]", y - 143)).play(|game| {
            hold(game, &[], 4 * 60);
            until(game, &[Fire], has_killed).is_some()
        })
    };
    for x in ["x = 450", "x = 700"] {
        assert!(is_at(x, 207) && !is_at(x, 203), "{x}");
        let mirrored = format!("{x}, mirror = true");
        assert!(is_at(&mirrored, 80) && !is_at(&mirrored, 84), "{x}");
    }
}

#[test]
fn painted_ground_goes_by_with_the_scroll_in_a_stage_that_has_a_depth() {
    let stage = "scroll = 2\ndepth = [5, 5]\nevent = { at = 1, breed = 'crab', x = 400 }";
    let flat = Mod::new().breeds("crab = { sprite = 'dot', path = { move = 'ground' } }");
    let ticks = flat.stage(stage).play(|game| until(game, &[], is_hit)).unwrap();
    assert!(ticks.abs_diff(60 + (400 - 8 - 72) / 2) <= 2, "{ticks}");
}
