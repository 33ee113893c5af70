//! The real path through `cpal`, on devices made of ALSA's software plugins.
//! Each runs in a process of its own, since ALSA's configuration and its stderr are global.

use std::f64::consts::TAU;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use hadal_desktop::{Pacer, Speaker};
use hadal_engine::audio::FRAMES_PER_TICK;

const TICKS: usize = 60;
const PATIENCE_TICKS: usize = 1200;

#[test]
#[ignore = "the other tests run this in a process of its own"]
fn play_a_tone() {
    let level = |frame: usize| ((TAU * frame as f64 / 100.0).sin() * 16_384.0) as i16;
    let tick: Vec<i16> = (0..FRAMES_PER_TICK).flat_map(|frame| [level(frame), 0]).collect();
    let (mut speaker, mut pacer) = (Speaker::open(), Pacer::new());
    let (mut messages, mut ticks) = (0, 0);
    let wanted_messages = env::var("MESSAGES").map_or(0, |count| count.parse().unwrap());
    let wanted_bytes = env::var("BYTES").map_or(0, |count| count.parse().unwrap());
    let has_bytes = |file| fs::metadata(file).is_ok_and(|it| it.len() >= wanted_bytes);
    let is_open = || env::var("OUT").map_or(true, has_bytes);
    // The device opens in its own time, so the ticks count from there.
    for _ in 0..PATIENCE_TICKS {
        pacer.wait();
        speaker.queue(&tick);
        if let Some(message) = speaker.take_message() {
            println!("message: {message}");
            messages += 1;
        }
        ticks += usize::from(messages > 0 || is_open());
        if ticks >= TICKS && messages >= wanted_messages {
            break;
        }
    }
    thread::sleep(Duration::from_millis(50));
}

/// Plays on the device that `config` describes, where `OUT` stands for a file, until there have
/// been so many messages and bytes.
/// Returns the messages and what was written to the file.
fn play_on(config: &str, messages: usize, bytes: usize) -> (Vec<String>, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let [config_path, out] = ["alsa.conf", "out.raw"].map(|name| folder.path().join(name));
    fs::write(&config_path, config.replace("OUT", out.to_str().unwrap())).unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["speaker::play_a_tone", "--exact", "--ignored", "--nocapture"])
        .env("ALSA_CONFIG_PATH", config_path)
        .env("OUT", &out)
        .env("MESSAGES", messages.to_string())
        .env("BYTES", bytes.to_string())
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    let stdout = String::from_utf8(output.stdout).unwrap();
    let messages = stdout.lines().filter_map(|line| Some(line.split_once("message: ")?.1.into()));
    (messages.collect(), fs::read(out).unwrap_or_default())
}

#[test]
fn a_device_gets_the_samples_and_one_without_a_clock_is_not_raced() {
    let (messages, bytes) =
        play_on("pcm.default { type file; file \"OUT\"; slave.pcm { type null } }", 0, 0);
    assert_eq!(messages, [""; 0]);
    let samples: Vec<f32> = bytes.as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)).collect();
    let (frames, _) = samples.as_chunks::<2>();
    let crests = frames.iter().filter(|[left, _]| (0.49..0.51).contains(left)).count();
    assert!(crests > 100 && frames.iter().all(|[_, right]| *right == 0.0));
    // Unchecked, this device takes minutes of sound in a second.
    assert!(frames.len() < 20 * TICKS * FRAMES_PER_TICK, "{} frames", frames.len());
}

#[test]
fn no_device_means_one_message_and_nothing_on_stderr() {
    for config in ["", "pcm.default { type nonsense }", "pcm.default { {"] {
        let (messages, _) = play_on(config, 1, 0);
        assert!(matches!(&messages[..], [only] if only.starts_with("No sound: ")), "{messages:?}");
    }
}

#[test]
fn a_device_that_fails_in_play_means_one_message_and_is_opened_again() {
    let reader = "| head -c 100000 >> OUT";
    let config =
        format!("pcm.default {{ type file; file \"{reader}\"; slave.pcm {{ type null }} }}");
    let (messages, bytes) = play_on(&config, 2, 0);
    assert_eq!(bytes.len(), 2 * 100_000);
    assert_eq!(messages, ["No sound: the device was unplugged or stopped working"; 2]);
}

#[test]
fn a_device_that_goes_after_working_gives_way_to_the_next_without_a_message() {
    // Over three seconds of sound.
    const BYTES: usize = 1_400_000;
    let reader = format!("| head -c {BYTES} >> OUT");
    let config =
        format!("pcm.default {{ type file; file \"{reader}\"; slave.pcm {{ type null }} }}");
    let (messages, bytes) = play_on(&config, 0, BYTES + 1);
    assert_eq!(messages, [""; 0]);
    assert!(bytes.len() > BYTES);
}
