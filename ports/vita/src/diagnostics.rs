//! Two files for whoever tries the port on a console: the lines of a trace, and a panic's message.

use core::fmt::{self, Write};
use core::panic::PanicInfo;

use hadal_engine::game::{Game, Host};

use crate::disk::{File, Path};
use crate::{kernel, power};

/// The bytes of `trace.job`, unless it has been played already.
pub fn pending_trace(folder: &Path) -> Option<&'static [u8]> {
    if folder.join("trace.txt").is_file() != Ok(false) {
        return None;
    }
    folder.join("trace.job").load().ok()?
}

/// Plays `job` into `trace.txt`, with nothing on the screen, and ends the process.
pub fn trace<G: Game<'static>>(
    state: &'static mut G::State,
    job: &'static [u8],
    folder: &Path,
) -> ! {
    let mut game: G = hadal_shell::start(Some(state), Host::default()).expect("the pack is valid");
    let lines = File::create(&folder.join("trace.txt")).expect("trace.txt can be made");
    let played = hadal_shell::trace::play(&mut game, job, &mut Wakeful(lines));
    kernel::exit(played.is_err().into())
}

/// Holds off sleep at each line, and a trace has one for every ten seconds of play.
struct Wakeful(File);

impl Write for Wakeful {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        power::hold_off_sleep();
        self.0.write_str(text)
    }
}

/// Leaves `crash.txt` in the game's folder, and ends the process.
pub fn crash(folder: &str, panic: &PanicInfo<'_>) -> ! {
    let folder = Path::of_game(folder);
    folder.make_folder();
    if let Ok(mut file) = File::create(&folder.join("crash.txt")) {
        let _ = writeln!(file, "{panic}");
    }
    kernel::exit(1)
}
