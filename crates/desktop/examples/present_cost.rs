//! Prints the CPU time that this thread takes to show a frame in full screen. Linux only.

use std::error::Error;
use std::fs;

use hadal_desktop::{Pacer, Scaling, Window, WindowOptions};

const WARM_UP_FRAMES: u32 = 30;
const FRAMES: u32 = 300;

fn thread_time_ms() -> Result<f64, Box<dyn Error>> {
    let stats = fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(stats.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e6)
}

fn show(window: &mut Window, frames: u32) {
    let mut pacer = Pacer::new();
    for _ in 0..frames {
        pacer.wait();
        window.poll();
        window.present();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut window = Window::open("Present cost", WindowOptions::new(Some(1), true))?;
    window.frame_mut().iter_mut().zip(0..).for_each(|(pixel, index)| *pixel = index * 127);
    for scaling in [Scaling::Fill, Scaling::Integer] {
        window.set_scaling(scaling);
        show(&mut window, WARM_UP_FRAMES);
        let start_ms = thread_time_ms()?;
        show(&mut window, FRAMES);
        println!("{scaling:?}: {:.2} ms", (thread_time_ms()? - start_ms) / f64::from(FRAMES));
    }
    Ok(())
}
