//! The ARM program that the model counts. `hadal profile` starts it under QEMU with one of:
//! `scenario NAME COUNT FRAMES warm|cold`, `leg WARM_UP`, `stores warm|cold`, `operations`,
//! `overhead lent|none`.

mod allocator;
#[path = "../../../../benches/loads/mod.rs"]
mod loads;
mod play;
mod proof;

use std::error::Error;

use loads::Scenario;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["scenario", name, count, frames, caches] => {
            // With any other name it plays the file `replay`.
            let scenario = Scenario::named(name, count.parse()?).unwrap_or(Scenario::Replay);
            play::scenario(scenario, frames.parse()?, caches == "cold")?;
        }
        ["leg", warm_up] => play::leg(warm_up.parse()?)?,
        ["stores", caches] => proof::compare_stores(caches == "cold"),
        ["overhead", clock] => play::overhead(clock == "lent")?,
        ["operations"] => proof::operations::count_all(&play::pack()?),
        _ => return Err("this program is for `cargo xtask budget` to run".into()),
    }
    Ok(())
}
