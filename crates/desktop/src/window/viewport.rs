//! Where the picture lies in the window. Drawing and the pointer both go through this one
//! rectangle, so the pixel under the mouse is the pixel that the game is told of.

use hadal_engine::{HEIGHT_PX, WIDTH_PX};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Viewport {
    window_width: usize,
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

/// The largest whole number by which the picture fits in `size`; 0 if it does not fit at all.
pub(super) fn whole_scale([width, height]: [usize; 2]) -> usize {
    (width / WIDTH_PX).min(height / HEIGHT_PX)
}

impl Viewport {
    /// The picture centred in a window, which shrinks it only if it would otherwise be cut.
    pub(super) fn within(window: [usize; 2]) -> Self {
        let [window_width, window_height] = window.map(|side| side.max(1));
        let [width, height] = match whole_scale(window) {
            0 => [
                (window_height * WIDTH_PX / HEIGHT_PX).clamp(1, window_width),
                (window_width * HEIGHT_PX / WIDTH_PX).clamp(1, window_height),
            ],
            scale => [WIDTH_PX * scale, HEIGHT_PX * scale],
        };
        let [left, top] = [(window_width - width) / 2, (window_height - height) / 2];
        Self { window_width, left, top, width, height }
    }

    /// The picture's pixel at a place in the window. It may lie outside the picture.
    pub(super) fn pixel_at(self, [x, y]: [i32; 2]) -> [i16; 2] {
        [(x, self.left, WIDTH_PX, self.width), (y, self.top, HEIGHT_PX, self.height)].map(
            |(place, margin, picture, shown)| {
                let pixel =
                    ((i64::from(place) - margin as i64) * picture as i64).div_euclid(shown as i64);
                pixel.clamp(i16::MIN.into(), i16::MAX.into()) as i16
            },
        )
    }

    /// Scales `frame` into `window`, and leaves the margins as they are.
    pub(super) fn draw(self, frame: &[u32], window: &mut [u32]) {
        let scale = self.width / WIDTH_PX;
        for y in 0..self.height {
            let start = (self.top + y) * self.window_width + self.left;
            if scale > 1 && y % scale > 0 {
                let above = start - self.window_width;
                window.copy_within(above..above + self.width, start);
                continue;
            }
            let source = &frame[y * HEIGHT_PX / self.height * WIDTH_PX..][..WIDTH_PX];
            let row = &mut window[start..][..self.width];
            if scale == 0 {
                for (x, pixel) in row.iter_mut().enumerate() {
                    *pixel = source[x * WIDTH_PX / self.width];
                }
            } else {
                row.chunks_exact_mut(scale).zip(source).for_each(|(run, &pixel)| run.fill(pixel));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pointer_names_the_pixel_drawn_under_it_at_any_size() {
        let frame: Vec<u32> = (1..=(WIDTH_PX * HEIGHT_PX) as u32).collect();
        let sizes = [
            [1, 1],
            [1, 900],
            [900, 1],
            [479, 272],
            [480, 271],
            [480, 272],
            [961, 547],
            [1500, 817],
        ];
        for [width, height] in sizes {
            let viewport = Viewport::within([width, height]);
            let mut window = vec![0; width * height];
            viewport.draw(&frame, &mut window);
            for (index, &shown) in window.iter().enumerate() {
                let [x, y] = viewport.pixel_at([(index % width) as i32, (index / width) as i32]);
                let inside = (0..480).contains(&x) && (0..272).contains(&y);
                let expected = if inside { y as u32 * 480 + x as u32 + 1 } else { 0 };
                assert_eq!(shown, expected, "{width}x{height}, pixel {index}");
            }
        }
    }
}
