//! The summary and the gate.

use std::collections::BTreeSet;

use hadal_engine::profile::{Zone, ZoneInfo};
use hadal_report::{Baseline, Report, Run};
use serde_json::{Value, json};

use crate::{estimated, modelled, parsed, timed};

fn near(value: &Value, expected: f64) -> bool {
    (value.as_f64().unwrap() - expected).abs() < 1e-9
}

#[test]
fn percentiles_misses_and_shares_are_those_of_the_frames() {
    let json = parsed(&Report::new(timed("tick"), 9.75).unwrap());
    for (key, ms) in [("p50", 5.0), ("p95", 9.5), ("p99", 9.9), ("max", 10.0)] {
        assert!(near(&json["frame_ms"][key], ms), "{key}");
    }
    assert!(near(&json["headroom_ms"], -0.25) && near(&json["zones"][1]["share_percent"], 80.0));
    let keys = ["missed_frames", "median_frame", "worst_frame", "spawns", "allocations"];
    assert_eq!(keys.map(|key| json[key].as_u64().unwrap()), [3, 49, 99, 300, 1]);
    assert_eq!((&json["within_budget"], &json["modelled"]), (&json!(false), &json!(false)));
}

#[test]
fn one_slow_frame_decides_the_verdict() {
    let [over, within] = [9.99, 10.0].map(|ms| Report::new(timed("tick"), ms).unwrap());
    assert!(
        !over.passes() && over.to_string().starts_with("OVER BUDGET: tick, measured on a board")
    );
    assert!(within.passes() && within.html().unwrap().contains("Within budget"));
}

#[test]
fn pools_get_a_high_water_mark_refusals_and_a_suggestion() {
    let pools = &parsed(&Report::new(timed("tick"), 16.0).unwrap())["pools"];
    let row = |n: usize| ["high_water", "refused", "suggested_capacity"].map(|key| &pools[n][key]);
    assert_eq!([row(0), row(1)], [[100, 0, 128], [16, 200, 32]]);
}

#[test]
fn every_output_names_its_method() {
    let emulated = modelled("tick", 2_220_000);
    assert!(near(&parsed(&emulated)["frame_ms"]["max"], 10.0));
    let measured = Report::new(timed("tick"), 16.0).unwrap();
    for (report, method) in
        [(measured, "measured"), (emulated, "emulated"), (estimated("tick", 1000), "estimated")]
    {
        let (json, is_modelled) = (parsed(&report), method != "measured");
        assert!(json["method"] == method && json["modelled"] == is_modelled);
        let origin = format!("{method} {}", if is_modelled { "for" } else { "on" });
        let (html, chart) = (report.html().unwrap(), report.main_chart().unwrap());
        for output in [report.to_string(), html, chart, report.trace()] {
            assert!(
                output.contains(&origin) && output.contains("modelled") == is_modelled,
                "{method}"
            );
        }
        let csv = report.csv();
        let columns = |line: &str| line.split(',').count();
        let header = columns(csv.lines().next().unwrap());
        assert!(csv.lines().skip(1).all(|row| row.contains(method) && columns(row) == header));
    }
}

#[test]
fn an_emulated_report_has_its_dearest_functions() {
    let report = modelled("tick", 1);
    assert_eq!(parsed(&report)["functions"][0]["name"], "tick::paint");
    assert!(report.to_string().contains("1.500  tick::paint"));
    assert!(report.html().unwrap().contains("<code>tick::paint</code>"));
}

#[test]
fn the_worst_frames_are_ten_moments_and_not_ten_neighbours() {
    let mut run = timed("tick");
    run.samples = vec![run.samples[0]; 12_000];
    for (frame, sample) in run.samples.iter_mut().enumerate() {
        // A hill in each thousand, each higher than the last.
        let (hill, from_top) = (frame / 1000, (frame % 1000).abs_diff(500));
        sample.ticks[1] = (1000 + hill).saturating_sub(10 * from_top) as u32;
    }
    let report = Report::new(run, 16.0).unwrap();
    let json = parsed(&report);
    let worst = json["worst_frames"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["frame"].as_u64().unwrap() as usize);
    assert!(worst.clone().eq((2..12).rev().map(|hill| 1000 * hill + 500)));
    let pictured = report.frames_to_picture();
    assert!(
        pictured.len() == 11
            && worst.chain([report.summary.median_frame]).all(|it| pictured.contains(&it))
    );
}

#[test]
fn a_zone_has_its_colour_in_any_company_and_no_two_share_one() {
    let colours = |zones: &[&str]| {
        let run = Run { zones: zones.iter().map(|&it| it.into()).collect(), ..timed("") };
        let json = parsed(&Report::new(run, 16.0).unwrap());
        Vec::from_iter(json["zones"].as_array().unwrap().iter().map(|it| it["colour"].to_string()))
    };
    assert_eq!(colours(&["tick", "mix"])[1], colours(&["mix", "raster", "draw"])[0]);
    let all = colours(&Vec::from_iter("a b c d e f g h i j k l m n o p".split(' ')));
    assert_eq!(BTreeSet::from_iter(all).len(), 16);
}

#[test]
fn zones_are_described_only_by_their_own_game_and_never_in_a_loop() {
    let zones = |known: &[ZoneInfo<'_>]| {
        let mut report = Report::new(timed("tick"), 16.0).unwrap();
        report.describe_zones(known);
        assert_eq!(report.trace().matches("\"X\"").count(), 300);
        parsed(&report)["zones"].take()
    };
    let info = |name, parent| ZoneInfo { name, description: "Work.", parent: Some(Zone(parent)) };
    assert_eq!(zones(&[info("tick", 9)])[0]["description"], "");
    let looped = zones(&[info("tick", 1), info("draw", 0)]);
    assert_eq!([&looped[0]["parent"], &looped[1]["parent"]], [&json!("draw"), &Value::Null]);
    assert_eq!(looped[1]["description"], "Work.");
}

/// Frames in which a spawn takes `spawn_us`, each actor alive 5 µs, and chance up to 40.
fn spawning(spawn_us: u32) -> Report {
    let mut run = Run { ticks_per_second: 1_000_000, ..timed("tick") };
    let (mut seed, mut alive) = (1_u32, 0);
    let mut random = |below: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) % below
    };
    run.samples = vec![run.samples[0]; 2000];
    for sample in &mut run.samples {
        let spawns = random(30);
        alive = alive - random(alive / 4 + 1) + spawns;
        (sample.counters[0], sample.counters[3]) = (alive, spawns);
        sample.ticks[0] = spawn_us * spawns + 5 * alive + random(40);
    }
    Report::new(run, 16.0).unwrap()
}

#[test]
fn a_spawn_is_priced_apart_from_the_life_that_follows_it() {
    let cost = &parsed(&spawning(3))["spawn_cost"];
    let [us, margin_us] = ["us", "margin_us"].map(|key| cost[key].as_f64().unwrap());
    assert!((us - 3.0).abs() < margin_us && margin_us < 0.2, "{cost}");
    assert!(spawning(0).to_string().contains("A spawn costs under 0."));
    assert!(estimated("tick", 1000).to_string().contains("0.75 µs, at the target's prices"));
    let steady = Report::new(timed("tick"), 16.0).unwrap();
    assert!(
        parsed(&steady)["spawn_cost"].is_null() && steady.html().unwrap().contains("cannot tell")
    );
}

#[test]
fn the_gate_fails_only_when_instructions_grow_more_than_three_percent() {
    let baseline = Baseline::parse(&modelled("tick", 1_000_000).json().unwrap()).unwrap();
    for (instructions, passes) in [(500_000, true), (1_030_000, true), (1_030_001, false)] {
        let mut report = modelled("tick", instructions);
        report.compare(&baseline).unwrap();
        assert_eq!(report.passes(), passes, "{instructions}");
        assert_eq!(report.to_string().contains("REGRESSED"), !passes);
        assert_eq!(report.html().unwrap().contains("grew more than 3 %"), !passes);
    }
}

#[test]
fn a_baseline_of_another_kind_or_version_is_refused() {
    let json = Report::new(timed("tick"), 16.0).unwrap().json().unwrap();
    assert!(modelled("tick", 1).compare(&Baseline::parse(&json).unwrap()).is_err());
    let newer = json.replace("\"version\": 1", "\"version\": 2");
    assert!(Baseline::parse(&newer).unwrap_err().to_string().contains("version is 2"));
    assert!(Baseline::parse("{}").is_err());
}

#[test]
fn a_baseline_serves_only_its_own_method_which_0_1_0_did_not_name() {
    let reports = || {
        [Report::new(timed("tick"), 16.0).unwrap(), modelled("tick", 1), estimated("tick", 1000)]
    };
    for (kind, earlier) in reports().iter().enumerate() {
        let mut json = parsed(earlier);
        if json["method"] != "estimated" {
            json.as_object_mut().unwrap().remove("method");
        }
        let baseline = Baseline::parse(&json.to_string()).unwrap();
        let served = reports().map(|mut report| report.compare(&baseline).is_ok());
        assert_eq!(served, [0, 1, 2].map(|other| other == kind));
    }
}

#[test]
fn no_frames_or_no_budget_is_an_error() {
    assert!(Report::new(Run::named("empty"), 16.0).is_err());
    for budget_ms in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(Report::new(timed("tick"), budget_ms).is_err());
    }
}

#[test]
fn names_stay_text_in_the_csv_the_chart_and_the_terminal() {
    let report = Report::new(timed("=SUM(1,\"2\")<b>\x1b[2J"), 16.0).unwrap();
    let csv = report.csv();
    let cell = "\"'=SUM(1,\"\"2\"\")<b>\x1b[2J";
    assert!(csv.starts_with(&format!("frame,run,modelled,frame_ms,{cell}_ms\",draw_ms,fish,")));
    assert!(
        csv.ends_with(&format!(
            "\n99,{cell}\",false,10.0000,2.0000,8.0000,100,16,2,3,0,measured\n"
        ))
    );
    assert!(!report.to_string().contains('\x1b'));
    assert!(!report.main_chart().unwrap().contains("<b>"));
}

#[test]
fn an_hour_of_frames_makes_a_small_page_that_keeps_its_one_spike() {
    let mut run = timed("tick");
    run.samples = vec![run.samples[0]; 216_000];
    run.samples[123_457].ticks[1] = 1998;
    let report = Report::new(run, 16.0).unwrap();
    assert!(report.html().unwrap().len() < 200_000);
    assert!(report.main_chart().unwrap().contains("570 0 572 0"));
}
