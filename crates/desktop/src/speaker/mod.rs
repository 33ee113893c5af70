//! The sound device. Whatever goes wrong with it, the game goes on in silence and is told once.

#[cfg(feature = "sound")]
mod device;
mod playback;

#[cfg(feature = "sound")]
use device::Device;
pub use playback::{Feed, Playback};

/// Stands in for the device in a build without the `sound` feature.
#[cfg(not(feature = "sound"))]
enum Device {}

#[cfg(not(feature = "sound"))]
impl Device {
    fn open() -> Result<(Self, Feed), &'static str> {
        Err("this build leaves it out")
    }

    fn has_failed(&self) -> bool {
        match *self {}
    }
}

/// Plays the mixer's samples on the default output device, if there is one.
pub struct Speaker {
    output: Option<(Device, Feed)>,
    message: Option<String>,
}

impl Speaker {
    /// Opens the device, or gives a silent speaker with a message that says why not.
    pub fn open() -> Self {
        match Device::open() {
            Ok(output) => Self { output: Some(output), message: None },
            Err(cause) => Self { output: None, message: Some(format!("No sound: {cause}")) },
        }
    }

    /// Queues one tick of 48 kHz stereo. Never blocks or allocates.
    pub fn queue(&mut self, samples: &[i16]) {
        if let Some((_, feed)) = &mut self.output {
            feed.queue(samples);
        }
    }

    /// Why there is no sound, once. Also closes a device that has failed.
    pub fn take_message(&mut self) -> Option<String> {
        if self.output.take_if(|(device, _)| device.has_failed()).is_some() {
            return Some("No sound: the device was unplugged or stopped working".into());
        }
        self.message.take()
    }
}
