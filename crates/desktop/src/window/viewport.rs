//! Where the picture lies in the window. Drawing and the pointer both go through this one
//! rectangle, so the pixel under the mouse is the pixel that the game is told of.

use hadal_engine::{HEIGHT_PX, WIDTH_PX};

/// A difference in size that nobody sees. 16:9 is 0.7 % wider than the picture.
const SLACK_PER_THOUSAND: usize = 15;

/// How the picture is fitted to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// As large as fits. Only a screen pixel that two of the picture's share is a blend.
    #[default]
    Fill,
    /// By the largest whole number that fits, so that no pixel is a blend.
    Integer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Viewport {
    pub window_width: usize,
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

/// The largest whole number by which the picture fits in `size`; 0 if it does not fit at all.
pub(super) fn integer_scale([width, height]: [usize; 2]) -> usize {
    (width / WIDTH_PX).min(height / HEIGHT_PX)
}

fn is_nearly(size: [usize; 2], larger: [usize; 2]) -> bool {
    (0..2).all(|axis| (larger[axis] - size[axis]) * 1000 <= larger[axis] * SLACK_PER_THOUSAND)
}

impl Viewport {
    /// The picture centred in a window.
    pub fn within(window: [usize; 2], scaling: Scaling) -> Self {
        let window @ [window_width, window_height] = window.map(|side| side.max(1));
        let fitted = [
            (window_height * WIDTH_PX / HEIGHT_PX).clamp(1, window_width),
            (window_width * HEIGHT_PX / WIDTH_PX).clamp(1, window_height),
        ];
        let scale = integer_scale(window);
        let integer = [WIDTH_PX * scale, HEIGHT_PX * scale];
        let [width, height] = match scaling {
            _ if scale == 0 => fitted,
            Scaling::Integer => integer,
            Scaling::Fill if is_nearly(integer, fitted) => integer,
            Scaling::Fill if is_nearly(fitted, window) => window,
            Scaling::Fill => fitted,
        };
        let [left, top] = [(window_width - width) / 2, (window_height - height) / 2];
        Self { window_width, left, top, width, height }
    }

    /// The picture's pixel at the middle of a window's pixel. It may lie outside the picture.
    pub fn pixel_at(self, [x, y]: [i32; 2]) -> [i16; 2] {
        [(x, self.left, WIDTH_PX, self.width), (y, self.top, HEIGHT_PX, self.height)].map(
            |(place, margin, picture, shown)| {
                let halves = 2 * (i64::from(place) - margin as i64) + 1;
                let pixel = (halves * picture as i64).div_euclid(2 * shown as i64);
                pixel.clamp(i16::MIN.into(), i16::MAX.into()) as i16
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn picture_reaches_both_edges_of_one_axis_and_all_four_of_a_16_by_9_screen() {
        for (screen, filled, integer) in [
            ([1280, 800], [1280, 725], [960, 544]),
            ([1360, 768], [1360, 768], [960, 544]),
            ([1920, 1080], [1920, 1080], [1440, 816]),
            ([1920, 1200], [1920, 1088], [1920, 1088]),
            ([3440, 1440], [2541, 1440], [2400, 1360]),
            ([3840, 2160], [3840, 2160], [3360, 1904]),
            // A window that was dragged a hair too far stays free of blends.
            ([963, 547], [960, 544], [960, 544]),
        ] {
            let sizes = [Scaling::Fill, Scaling::Integer].map(|scaling| {
                let Viewport { width, height, .. } = Viewport::within(screen, scaling);
                [width, height]
            });
            assert_eq!(sizes, [filled, integer], "{screen:?}");
        }
    }
}
