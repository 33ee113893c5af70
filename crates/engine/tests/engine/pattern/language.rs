//! One small case for each rule of the language.

use super::*;

const WAIT: &str = "<wait>1</wait>";

/// Fires one shot a tick that shows the firer's own direction and speed.
fn probe(ticks: u32) -> String {
    repeat(&ticks.to_string(), &(fire("relative 0", "relative 0") + WAIT))
}

fn change(element: &str, parts: &str, term: i32) -> String {
    format!("<{element}>{parts}<term>{term}</term></{element}>")
}

fn turn(direction: &str, term: i32) -> String {
    change("changeDirection", &typed("direction", direction), term)
}

fn pace(speed: &str, term: i32) -> String {
    change("changeSpeed", &typed("speed", speed), term)
}

fn accel(horizontal: &str, vertical: &str, term: i32) -> String {
    change("accel", &(typed("horizontal", horizontal) + &typed("vertical", vertical)), term)
}

#[test]
fn zero_degrees_is_up_and_angles_grow_clockwise() {
    let mut run = Run::top(&(fire("absolute 0", "2") + &fire("absolute 90", "3")));
    run.ticks(3);
    assert_eq!(run.water.bodies[1].position, Vec2::px(0, -4));
    assert_eq!(run.water.bodies[2].position, Vec2::px(6, 0));
}

#[test]
fn a_bare_shot_is_aimed_at_speed_one() {
    assert_eq!(Run::top(&fire("", "")).ticks(1).shots(), [(0, 90.0, 1.0)]);
}

#[test]
fn directions_count_from_their_type() {
    let types = ["5", "aim -5", "absolute -10", "relative 20", "sequence 730"];
    let mut run = Run::top(&types.map(|direction| fire(direction, "")).concat());
    assert_eq!(run.ticks(1).directions(), [95.0, 85.0, 350.0, 200.0, 210.0]);
}

#[test]
fn speeds_count_from_their_type() {
    let shots = ["3", "absolute -1", "relative 0.5", "sequence 0.25"].map(|speed| fire("", speed));
    let mut run = Run::top(&fire_with("", "2", &format!("<action>{}</action>", shots.concat())));
    assert_eq!(run.ticks(2).speeds(), [2.0, 3.0, -1.0, 2.5, 2.75]);
}

#[test]
fn a_first_sequence_shot_is_aimed_at_speed_one() {
    let mut run = Run::top(&repeat("2", &fire("sequence 30", "sequence 2")));
    assert_eq!(run.ticks(1).shots(), [(0, 90.0, 1.0), (0, 120.0, 3.0)]);
}

#[test]
fn a_bare_shot_counts_as_the_previous_shot() {
    let shots = [fire("absolute 0", "5"), fire("", ""), fire("sequence 1", "sequence 1")];
    assert_eq!(Run::top(&shots.concat()).ticks(1).shots()[2], (0, 91.0, 2.0));
}

#[test]
fn top_actions_run_in_parallel_each_with_its_own_previous_shot() {
    let top = |label: &str, start: &str| {
        let shots = [fire(start, ""), WAIT.into(), fire("sequence 1", "")].concat();
        format!("<action label='{label}'>{shots}</action>")
    };
    let tops = [top("top1", "absolute 10"), top("topmost", "absolute 20"), top("stop", "0")];
    let mut run = Run::file(&format!("<bulletml>{}</bulletml>", tops.concat()));
    assert_eq!(run.ticks(5).directions(), [10.0, 20.0, 11.0, 21.0]);
}

#[test]
fn top_actions_share_their_body_s_motion() {
    let mut run =
        Run::file(&file(&pace("2", 2), &format!("<action label='top2'>{}</action>", probe(4))));
    assert_eq!(run.ticks(4).speeds(), [0.0, 1.0, 2.0, 2.0]);
}

#[test]
fn a_bullet_overrides_its_fire_and_both_update_the_previous_shot() {
    let own = |direction, speed| typed("direction", direction) + &typed("speed", speed);
    let shots = [
        fire_with("absolute 10", "2", &own("absolute 40", "4")),
        fire_with("sequence 1", "sequence 1", &own("sequence 2", "sequence 2")),
    ];
    assert_eq!(Run::top(&shots.concat()).ticks(1).shots(), [(0, 40.0, 4.0), (0, 43.0, 7.0)]);
}

#[test]
fn a_change_starts_next_tick_arrives_after_its_term_and_does_not_block() {
    let mut run = Run::top(&[turn("absolute 90", 3), pace("3", 3), probe(5)].concat());
    assert_eq!(run.ticks(5).directions(), [180.0, 150.0, 120.0, 90.0, 90.0]);
    assert_eq!(run.speeds(), [0.0, 1.0, 2.0, 3.0, 3.0]);
    assert_eq!(run.water.bodies[0].velocity, Vec2::px(3, 0));
}

#[test]
fn a_sequence_change_is_per_tick() {
    let mut run = Run::top(&[turn("sequence 200", 2), pace("sequence 0.5", 3), probe(5)].concat());
    assert_eq!(run.ticks(5).directions(), [180.0, 20.0, 220.0, 220.0, 220.0]);
    assert_eq!(run.speeds(), [0.0, 0.5, 1.0, 1.5, 1.5]);
}

#[test]
fn a_turn_goes_the_short_way_round() {
    let halfway = |from: &str, to: &str| {
        let script = format!("<action>{}{}</action>", turn(to, 2), probe(2));
        Run::top(&fire_with(from, "0", &script)).ticks(3).directions()[2]
    };
    assert_eq!(halfway("absolute 350", "absolute 30"), 10.0);
    assert_eq!(halfway("absolute 10", "relative 300"), 340.0);
    assert_eq!(halfway("absolute 350", "aim 0"), 40.0);
    assert_eq!(halfway("absolute 90", "relative 180"), 0.0);
    assert_eq!(halfway("absolute 270", "relative 180"), 0.0);
}

#[test]
fn a_term_of_zero_arrives_next_tick() {
    assert_eq!(Run::top(&(pace("4", 0) + &probe(2))).ticks(2).speeds(), [0.0, 4.0]);
}

#[test]
fn a_long_change_stays_on_its_line() {
    let mut run = Run::top(&pace("10", 100_000));
    assert!((run.ticks(50_001).velocity(EMITTER).1 - 5.0).abs() < 0.01);
    assert_eq!(run.ticks(50_000).velocity(EMITTER), (0.0, 10.0));
}

#[test]
fn the_goal_of_a_change_counts_as_the_previous_shot() {
    let top = [turn("absolute 20", 9), pace("4", 9), fire("sequence 1", "sequence 1")];
    assert_eq!(Run::top(&top.concat()).ticks(1).shots(), [(0, 21.0, 5.0)]);
}

#[test]
fn accel_adds_a_velocity_of_its_own() {
    let later = accel("relative 1", "sequence 1", 2);
    let mut run =
        Run::top(&[pace("1", 1), accel("2", "-4", 2), "<wait>2</wait>".into(), later].concat());
    assert_eq!(run.ticks(2).velocity(EMITTER), (1.0, -1.0));
    assert_eq!(run.ticks(1).velocity(EMITTER), (2.0, -3.0));
    assert_eq!(run.ticks(9).velocity(EMITTER), (3.0, -1.0));
}

#[test]
fn waits_are_truncated_and_yield_only_above_zero() {
    let waits = ["0", "-3", "0.9", "2.9"].map(|ticks| typed("wait", ticks) + &fire("", ""));
    assert_eq!(Run::top(&waits.concat()).ticks(9).shot_ticks(), [0, 0, 0, 2]);
}

#[test]
fn a_repeat_is_truncated_and_runs_at_least_once() {
    let count = |times| Run::top(&repeat(times, &fire("", ""))).ticks(1).shots().len();
    assert_eq!(["-2", "0", "1.9", "3"].map(count), [1, 1, 1, 3]);
}

#[test]
fn the_rest_of_the_tick_runs_after_vanish() {
    let vanishing = repeat("2", &format!("<vanish/>{}", fire("", ""))) + WAIT + &fire("", "");
    let mut run =
        Run::file(&file(&vanishing, &format!("<action label='top2'>{}</action>", probe(9))));
    assert_eq!(run.ticks(9).shot_ticks(), [0, 0, 0]);
    assert!(run.water.bodies[0].gone);
}

#[test]
fn a_bullet_first_acts_in_the_tick_after_it_was_fired() {
    let script = format!("<action>{}{WAIT}{}</action>", fire("", ""), fire("", ""));
    let mut run = Run::top(&fire_with("absolute 0", "2", &script));
    assert_eq!(run.ticks(9).shot_ticks(), [0, 1, 2]);
    assert_eq!(run.water.shots[2].1.position, Vec2::px(0, -2));
}

#[test]
fn a_bullet_s_actions_run_one_after_another() {
    let shot = fire("", "");
    let script = format!(
        "<action>{shot}</action><action>{shot}<wait>5</wait></action><action>{shot}</action>"
    );
    assert_eq!(Run::top(&fire_with("", "", &script)).ticks(9).shot_ticks(), [0, 1, 2, 6]);
}

#[test]
fn parameters_pass_through_references_and_into_bullets() {
    let rest = format!(
        "<action label='a'><fireRef label='f'><param>$1+1</param></fireRef>{}</action>
         <fire label='f'><speed>$1</speed><bulletRef label='b'><param>$1*2</param></bulletRef></fire>
         <bullet label='b'><action>{}</action></bullet>",
        fire("", "$2"),
        fire("", "$1"),
    );
    let top = format!(
        "<actionRef label='a'><param>2</param><param>7</param></actionRef>{}",
        fire("", "$1")
    );
    assert_eq!(Run::file(&file(&top, &rest)).ticks(2).speeds(), [3.0, 7.0, 1.0, 6.0]);
}

#[test]
fn a_parameter_is_evaluated_once_and_rand_each_time() {
    let rest = format!(
        "<action label='a'>{}</action>",
        repeat("2", &(fire("", "$1") + &fire("", "$rand")))
    );
    let mut run = Run::file(&file("<actionRef label='a'><param>$rand</param></actionRef>", &rest));
    let speeds = run.ticks(1).speeds();
    assert_eq!(speeds[0], speeds[2]);
    assert_ne!(speeds[1], speeds[3]);
}

#[test]
fn the_last_of_two_labels_wins_and_children_come_in_any_order() {
    let rest = "<fire label='f'><bullet/></fire><fire label='f'><bullet/><speed>2</speed></fire>";
    let top = "<repeat><action><fireRef label='f'/></action><times>2</times></repeat>";
    assert_eq!(Run::file(&file(top, rest)).ticks(1).speeds(), [2.0, 2.0]);
}

#[test]
fn a_horizontal_file_turns_absolute_directions_and_swaps_accel() {
    let top = [fire("absolute 270", ""), fire("aim 0", ""), accel("-2", "3", 1)].concat();
    let mut run = Run::file(&file(&top, "").replace("<bulletml>", "<bulletml type='horizontal'>"));
    assert_eq!(run.ticks(2).directions(), [180.0, 90.0]);
    assert_eq!(run.velocity(EMITTER), (3.0, 2.0));
}

#[test]
fn a_launch_mirrors_then_turns_but_still_aims_true() {
    let top = [fire("absolute 170", ""), fire("aim 10", ""), accel("1", "2", 1)].concat();
    let launched = |mirror| {
        let launch = Launch { turn: Angle::RIGHT, mirror, ..Launch::default() };
        let mut run = Run::launch(compile(&file(&top, "")), launch);
        (run.ticks(2).directions(), run.velocity(EMITTER))
    };
    assert_eq!(launched(false), (vec![260.0, 100.0], (-2.0, 1.0)));
    assert_eq!(launched(true), (vec![280.0, 80.0], (-2.0, -1.0)));
}

#[test]
fn a_label_picks_the_longest_look_that_it_starts_with() {
    let labels = ["orb", "Needle_2", "orb_big_red", "orbit"];
    let shots = labels.map(|label| format!("<fire><bullet label='{label}'/></fire>"));
    let mut run =
        Run::launch(compile(&file(&shots.concat(), "")), Launch { look: 9, ..Launch::default() });
    let looks: Vec<u8> = run.ticks(1).water.shots.iter().map(|shot| shot.1.look).collect();
    assert_eq!(looks, [1, 3, 2, 9]);
}
