//! The desktop platform. It knows nothing of any one game.
//!
//! The game owns the loop. Once it runs, this crate's own code allocates nothing on the loop's
//! thread until the window changes size.
//!
//! ```no_run
//! use hadal_desktop::{Pacer, Window, WindowOptions};
//!
//! let mut window = Window::open("Example", WindowOptions::default())?;
//! let mut pacer = Pacer::new();
//! while window.is_open() {
//!     pacer.wait();
//!     let devices = window.poll();
//!     window.frame_mut().fill(if devices.unfocused { 0x20_2020 } else { 0x00_4080 });
//!     window.present();
//! }
//! # Ok::<(), hadal_desktop::WindowError>(())
//! ```

pub mod allocations;
mod latch;
mod pacer;
#[cfg(feature = "pads")]
mod pads;
pub mod storage;
mod window;

pub use pacer::Pacer;
pub use window::{Window, WindowError, WindowOptions};

pub mod speaker;

pub use speaker::Speaker;
