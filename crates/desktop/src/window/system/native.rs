//! The parts of minifb that the systems share.

use crate::window::WindowError;

/// A window that shows our own scaled picture pixel for pixel.
pub fn open(title: &str, [width, height]: [usize; 2]) -> Result<minifb::Window, WindowError> {
    let options = minifb::WindowOptions {
        resize: true,
        scale_mode: minifb::ScaleMode::UpperLeft,
        ..minifb::WindowOptions::default()
    };
    let mut window = minifb::Window::new(title, width, height, options)
        .map_err(|error| WindowError::Failed(error.to_string()))?;
    // minifb would otherwise sleep after reading input, which makes the input a frame old.
    window.set_target_fps(0);
    Ok(window)
}

#[cfg(not(target_os = "macos"))]
pub fn size(window: &minifb::Window) -> [usize; 2] {
    <[usize; 2]>::from(window.get_size()).map(|side| side.max(1))
}

#[cfg(not(target_os = "macos"))]
pub fn pointer(window: &minifb::Window) -> [i32; 2] {
    let place = window.get_unscaled_mouse_pos(minifb::MouseMode::Pass).unwrap_or_default();
    <[f32; 2]>::from(place).map(|at| at.floor() as i32)
}

/// The scaled picture, for minifb to show. On Windows it repaints from here at any time.
#[derive(Default)]
pub struct Pixels(Vec<u32>);

impl Pixels {
    pub fn present(
        &mut self,
        window: &mut minifb::Window,
        size @ [width, height]: [usize; 2],
        draw: impl FnOnce([usize; 2], &mut [u32]),
    ) {
        self.0.resize(width * height, 0);
        draw(size, &mut self.0);
        let shown = window.update_with_buffer(&self.0, width, height);
        debug_assert!(shown.is_ok(), "minifb refuses only a buffer that is too small");
    }
}
