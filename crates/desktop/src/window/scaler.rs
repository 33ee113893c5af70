//! Enlarges the picture by area: each of its pixels is a flat block, and a screen pixel that lies
//! across two blocks takes from each by its share. So blocks are even and sharp at any scale.

use hadal_engine::{HEIGHT_PX, WIDTH_PX};

use super::viewport::Viewport;

const FULL_SHARE: u32 = 256;

/// The far edge of a block.
#[derive(Clone, Copy)]
struct Edge {
    /// The first screen pixel that is not wholly this block's.
    end: usize,
    /// This block's share of that pixel, or 0 if it has none.
    share: u32,
}

/// The edges of `N` blocks that together take `shown` pixels.
fn edges<const N: usize>(shown: usize) -> [Edge; N] {
    std::array::from_fn(|block| {
        let reach = (block + 1) * shown;
        Edge { end: reach / N, share: (reach % N) as u32 * FULL_SHARE / N as u32 }
    })
}

fn blend(first: u32, second: u32, share: u32) -> u32 {
    let mix = |mask: u32| {
        (((first & mask) * share + (second & mask) * (FULL_SHARE - share)) / FULL_SHARE) & mask
    };
    mix(0xFF_00FF) | mix(0x00_FF00)
}

/// Writes every pixel of `window`: `frame` inside `viewport`, and black around it.
pub(super) fn draw(viewport: Viewport, frame: &[u32], window: &mut [u32]) {
    let Viewport { window_width, left, top, width, height } = viewport;
    let (above, rest) = window.split_at_mut(top * window_width);
    let (rows, below) = rest.split_at_mut(height * window_width);
    above.fill(0);
    below.fill(0);
    for row in rows.chunks_exact_mut(window_width) {
        row[..left].fill(0);
        row[left + width..].fill(0);
    }
    if width < WIDTH_PX || height < HEIGHT_PX {
        shrink(viewport, frame, rows);
    } else {
        enlarge(viewport, frame, rows);
    }
}

fn shrink(viewport: Viewport, frame: &[u32], rows: &mut [u32]) {
    for (y, row) in (viewport.top..).zip(rows.chunks_exact_mut(viewport.window_width)) {
        for (x, pixel) in row.iter_mut().enumerate().skip(viewport.left).take(viewport.width) {
            let [x, y] = viewport.pixel_at([x as i32, y as i32]);
            *pixel = frame[y as usize * WIDTH_PX + x as usize];
        }
    }
}

fn enlarge(viewport: Viewport, frame: &[u32], rows: &mut [u32]) {
    let Viewport { window_width, left, width, height, .. } = viewport;
    let (columns, sources) = (edges::<WIDTH_PX>(width), frame.as_chunks::<WIDTH_PX>().0);
    let span = |y: usize| y * window_width + left..y * window_width + left + width;
    let mut y = 0;
    for (index, Edge { end, share }) in edges::<HEIGHT_PX>(height).into_iter().enumerate() {
        let source = &sources[index];
        if y < end {
            enlarge_row(source, &columns, &mut rows[span(y)]);
            (y + 1..end).for_each(|copy| rows.copy_within(span(y), span(copy).start));
        }
        y = end;
        if share > 0 {
            let next = &sources[index + 1];
            let shared = std::array::from_fn(|x| blend(source[x], next[x], share));
            enlarge_row(&shared, &columns, &mut rows[span(y)]);
            y += 1;
        }
    }
}

fn enlarge_row(source: &[u32; WIDTH_PX], columns: &[Edge; WIDTH_PX], row: &mut [u32]) {
    /// Pixels in one store. What spills past a block, the next block overwrites.
    const RUN_PX: usize = 8;
    let mut x = 0;
    for (index, (&pixel, &Edge { end, share })) in source.iter().zip(columns).enumerate() {
        match row[x..].first_chunk_mut::<RUN_PX>() {
            Some(run) if end - x <= RUN_PX => *run = [pixel; RUN_PX],
            _ => row[x..end].fill(pixel),
        }
        x = end;
        if share > 0 {
            row[x] = blend(pixel, source[index + 1], share);
            x += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scaling;

    fn drawn(size: [usize; 2], scaling: Scaling, frame: &[u32]) -> (Viewport, Vec<u32>) {
        let (viewport, mut window) = (Viewport::within(size, scaling), vec![7; size[0] * size[1]]);
        draw(viewport, frame, &mut window);
        (viewport, window)
    }

    #[test]
    fn pointer_names_the_pixel_drawn_under_it_at_any_size() {
        let frame: Vec<u32> = (1..=(WIDTH_PX * HEIGHT_PX) as u32).collect();
        let small = [[1, 1], [1, 900], [900, 1], [479, 272], [480, 271]];
        for size @ [width, _] in small.into_iter().chain([[480, 272], [961, 547], [1500, 817]]) {
            let (viewport, window) = drawn(size, Scaling::Integer, &frame);
            for (index, &shown) in window.iter().enumerate() {
                let [x, y] = viewport.pixel_at([(index % width) as i32, (index / width) as i32]);
                let inside = (0..480).contains(&x) && (0..272).contains(&y);
                let expected = if inside { y as u32 * 480 + x as u32 + 1 } else { 0 };
                assert_eq!(shown, expected, "{size:?}, pixel {index}");
            }
        }
    }

    #[test]
    fn each_screen_pixel_is_the_mean_of_what_it_covers() {
        let is_lit = |x: usize, y: usize| (x + y / 3).is_multiple_of(2);
        let frame: Vec<u32> =
            (0..480 * 272).map(|at| u32::from(is_lit(at % 480, at / 480)) * 0xFF_FFFF).collect();
        // The blocks under one screen pixel, each with its share of that pixel.
        let covered = |at: usize, blocks: usize, shown: usize| {
            let first = at * blocks / shown;
            let share = (((first + 1) * shown - at * blocks) as f32 / blocks as f32).min(1.0);
            [(first, share), (first + 1, 1.0 - share)]
        };
        for size in [[500, 290], [1280, 800], [1360, 768], [1920, 1080], [4400, 2500]] {
            let (Viewport { left, top, width, height, .. }, window) =
                drawn(size, Scaling::Fill, &frame);
            for (x, y) in (0..width * height).step_by(7).map(|at| (at % width, at / width)) {
                let mut light = 0.0;
                for (row, down) in covered(y, 272, height) {
                    for (column, across) in covered(x, 480, width) {
                        light += f32::from(u8::from(is_lit(column, row))) * down * across;
                    }
                }
                let [_, red, green, blue] = window[(top + y) * size[0] + left + x].to_be_bytes();
                let is_right = (f32::from(green) - light * 255.0).abs() < 4.0;
                assert!(is_right && red == green && blue == green, "{size:?} at {x}, {y}");
            }
        }
    }
}
