//! Every kind of drawing, clipped at every edge and corner, for valgrind to watch. The list, the
//! renderer, the frame and each table of pixels are heap blocks of their own, with nothing to spare.

use hadal_engine::beam::Segment;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::raster::{
    DrawList, Frame32, Kernels, LightMap, Paint, PixelFormat, Rect, Renderer, Style,
};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_pack::Name;
use hadal_pack::graphics::{Graphics, RemapId, Row};

use super::studio::{SEA, SHAFT, STUDIO};

type List = DrawList<16_384>;

const MIST: RemapId = RemapId(1);

/// Where the top left corner of a thing of `size` goes to cross each edge and corner of the screen
/// by each amount from none to all. A side much longer than a strip skips the middle amounts.
fn places(size: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let along = move |axis: usize, step: i32| {
        let (side, screen) = (size[axis], [WIDTH_PX, HEIGHT_PX][axis] as i32);
        let shown = if step <= 33 { step.min(side) } else { side + 33 - step };
        [shown - side, (screen - side) / 2 + step, screen - shown]
    };
    let steps = if size[0].max(size[1]) > 33 { 34 } else { size[0].max(size[1]) };
    (0..=steps).flat_map(move |step| {
        let grid = along(0, step).into_iter().flat_map(move |x| along(1, step).map(|y| [x, y]));
        grid.enumerate().filter(|&(cell, _)| cell != 4).map(|(_, place)| place)
    })
}

fn styles() -> impl Iterator<Item = Style> {
    let paints = [Paint::Plain, Paint::Recolour(MIST), Paint::Tint(MIST)].into_iter();
    paints.flat_map(|paint| {
        (0..4).map(move |n| Style { flip_x: n & 1 > 0, flip_y: n & 2 > 0, paint })
    })
}

/// Records each frame, and hands it to `render`.
fn record(graphics: &Graphics<'_>, mut render: impl FnMut(&List)) {
    let mut list = Box::<List>::default();
    let mut frame = |backdrop, scroll: u32, draw: &mut dyn FnMut(&mut List)| {
        list.begin(graphics, backdrop, scroll << 8, scroll);
        draw(&mut list);
        assert_eq!(list.dropped(), 0);
        render(&list);
    };
    for sprite in &STUDIO.sprites {
        let (id, size) =
            (sprite.frame(), <[u32; 2]>::from(sprite.pixels.dimensions()).map(|it| it as i32));
        let origins = |Style { flip_x, flip_y, .. }| {
            let inset =
                |n: usize, flip| if flip { size[n] - sprite.origin[n] } else { sprite.origin[n] };
            let (dx, dy) = (inset(0, flip_x), inset(1, flip_y));
            places(size).map(move |[left, top]| (left + dx, top + dy))
        };
        for style in styles() {
            frame(Name::NONE, 0, &mut |list| {
                origins(style).for_each(|(x, y)| list.styled(graphics, id, x, y, style));
            });
        }
        frame(Name::NONE, 0, &mut |list| {
            let styles = styles().collect::<Vec<_>>().into_iter().cycle();
            for ((n, (x, y)), style) in (0..).zip(origins(Style::PLAIN).step_by(3)).zip(styles) {
                let angle = Angle::from_bits(if n % 2 == 0 { n * 8192 } else { n * 7919 } as u16);
                let scale = Fx::from_bits([1 << 16, 1 << 15, 5 << 15][n as usize % 3]);
                list.rotated(graphics, id, Vec2::px(x, y), angle, scale, style);
            }
        });
    }
    frame(Name::NONE, 0, &mut |list| {
        // Dense enough to be culled.
        let members = STUDIO.sprites[..16].iter().rev().cycle().take(64).flat_map(|sprite| {
            let (id, [dx, dy]) = (sprite.frame(), sprite.origin);
            places([16, sprite.pixels.height() as i32]).map(move |[x, y]| (id, x + dx, y + dy))
        });
        list.sprites(graphics, &members.collect::<Vec<_>>(), |&member| member);
    });
    frame(Name::NONE, 0, &mut |list| {
        for [x, y] in places([40, 40]) {
            list.fill(Rect::new(x, y, 40, 40), 9);
            list.shade(Rect::new(x, y, 40, 40), MIST);
            list.ring(x + 20, y + 20, 20, 6, Row([7; 16]));
            let (from, heading) = (Vec2::px(x + 20, y + 20), Angle::degrees(x * 7 + y));
            list.line(Segment { from, heading, length: px(30) }, 9, [5; 16]);
            list.points([&[x as i16 * 16; 4], &[y as i16 * 16; 4]], [3; 4]);
            list.text(
                graphics,
                Name::of("small"),
                x,
                y + 31 * i32::from(y < 0),
                b"edges~!",
                Paint::Plain,
            );
        }
    });
    for (scroll, [x, y]) in (0..).zip(places([40, 40]).step_by(7)) {
        frame([SEA, SHAFT][scroll as usize % 2], scroll, &mut |list| {
            list.scroll_down(scroll as i32 * 17);
            list.shake(scroll as i32 % 17 - 8, 8 - scroll as i32 * 5 % 17);
            list.front_layers();
            list.darkness(x + 20, y + 20, 60, MIST);
            let mut light = LightMap::new();
            light.shine(Vec2::px(x + 20, y + 20), 30_000);
            light.spread(0);
            list.light(&light, [1, 2, 0, 1, 2, 0, 1, 2].map(RemapId));
        });
    }
}

/// `block` on the heap. If `HADAL_OVERRUN` is `name`, its last eighth is not really there, so that
/// the check can be seen to fail.
#[expect(unsafe_code, reason = "the fault that valgrind must find")]
fn on_heap<T: Copy>(name: &str, block: &[T]) -> &'static mut [T] {
    if std::env::var("HADAL_OVERRUN").as_deref() != Ok(name) {
        return Box::leak(block.into());
    }
    let short: &mut [T] = Box::leak(block[..block.len() - block.len() / 8].into());
    // SAFETY: none. `cargo xtask long valgrind` asks for this, and stops at the first bad access.
    unsafe { std::slice::from_raw_parts_mut(short.as_mut_ptr(), block.len()) }
}

#[test]
#[ignore = "for cargo xtask long valgrind"]
fn every_set_of_kernels_keeps_within_its_buffers() {
    let whole = STUDIO.graphics();
    let graphics = Graphics {
        rows: on_heap("rows", whole.rows),
        remaps: on_heap("remaps", whole.remaps),
        palettes: on_heap("palettes", whole.palettes),
        tiles: on_heap("tiles", whole.tiles),
        ..whole
    };
    let blank = vec![0; WIDTH_PX * HEIGHT_PX];
    let (pixels, mut reference, mut frames) = (on_heap("frame", &blank), blank, 0);
    let mut renderer = Box::<Renderer>::default();
    record(&graphics, |list| {
        frames += 1;
        let format = [PixelFormat::Xrgb8888, PixelFormat::Abgr8888][frames % 2];
        for kernels in Kernels::available() {
            renderer.force_kernels(kernels);
            renderer.render(list, &graphics, &mut Frame32::new(pixels, WIDTH_PX, format));
            // Valgrind cannot see a stray write from one field of the renderer into the next.
            if kernels.name() == Kernels::SCALAR.name() {
                reference.copy_from_slice(pixels);
            }
            assert!(*pixels == *reference, "{} in frame {frames}", kernels.name());
        }
    });
    let names: Vec<_> = Kernels::available().map(Kernels::name).collect();
    println!("{frames} frames with each of {}", names.join(", "));
}
