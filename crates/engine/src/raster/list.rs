//! Records a frame in draw order, culling each item and filing it under the bands that it touches.
//! Every strip filed lies wholly inside its band, whatever the pack says: the kernels rely on it.

use hadal_pack::Name;
use hadal_pack::graphics::{
    Frame, FrameId, Graphics, MAX_FRAME_PX, MAX_SMALL_FRAME_PX, RemapId, Row,
};

use super::backdrop::{MAX_SHAKE_PX, View};
use super::bins::Bins;
use super::colours::Grade;
use super::command::{Command, Strip};
use super::stamp::Stamp;
use super::{BAND_ROWS, HEIGHT, Paint, Rect, Style, TILE, WIDTH, affine, sprites};
use crate::math::{Angle, Fx, Vec2};
use crate::work::{self, Cause, kinds};

/// The furthest that a lamp or ring can be from the screen's corner, and its greatest radius.
const MAX_LAMP_PX: i32 = 2047;

/// One frame's drawing, with room for `N` plain sprites of up to 16x16 even if nearly all cross
/// bands. A larger or styled one takes about the room of two.
/// A full list drops what comes, and counts it.
#[repr(C)]
pub struct DrawList<const N: usize> {
    pub(super) bins: Bins<N>,
    pub(super) view: View,
    pub(super) grade: Grade,
    dropped: u32,
    pub(super) painted: u32,
    pub(super) paints_hidden: bool,
}

impl<const N: usize> Default for DrawList<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> DrawList<N> {
    /// The room in the list: see [`DrawList::used_bytes`].
    pub const CAPACITY_BYTES: usize = Bins::<N>::CAPACITY_WORDS * size_of::<u32>();

    /// An empty list, all zeroes.
    pub const fn new() -> Self {
        Self {
            bins: Bins::new(),
            view: View::NONE,
            grade: Grade::NONE,
            dropped: 0,
            painted: 0,
            paints_hidden: false,
        }
    }

    /// Starts a frame with the palette and back layers of `backdrop`, scrolled by `scroll_px`,
    /// which has 8 fraction bits. A missing backdrop is plain index 1 with the master palette.
    pub fn begin(&mut self, graphics: &Graphics<'_>, backdrop: Name, scroll_px: u32, tick: u32) {
        self.bins.clear();
        let backdrop = hadal_pack::find(graphics.backdrops, backdrop).map(|(_, found)| *found);
        let backdrop = backdrop.unwrap_or_default();
        self.view = View { backdrop, scroll_q8: scroll_px, tick, ..View::NONE };
        (self.grade, self.dropped, self.painted) = (Grade::NONE, 0, 0);
    }

    /// How many items did not fit since [`DrawList::begin`], in whole or in part.
    pub const fn dropped(&self) -> u32 {
        self.dropped
    }

    /// How many members of this frame's batches are painted: all but those that were found to be
    /// hidden or off the screen.
    pub const fn painted(&self) -> u32 {
        self.painted
    }

    /// Turns occlusion culling off or on, in this frame and later ones, to measure what it saves.
    #[doc(hidden)]
    pub const fn paint_hidden(&mut self, paints: bool) {
        self.paints_hidden = paints;
    }

    /// Leaves only `bytes` of room, to try a smaller list.
    #[doc(hidden)]
    pub const fn limit(&mut self, bytes: usize) {
        self.bins.limit(bytes / size_of::<u32>());
    }

    pub(super) const fn open_bytes(&self) -> usize {
        self.bins.open_words() * size_of::<u32>()
    }

    /// Puts what comes next in `layer`: over all in lower layers and under all in higher, whenever
    /// those come. So what must not be dropped can come first. A frame starts in layer 0, and stays
    /// where it is after 15 changes.
    #[doc(alias = "z-order", alias = "depth")]
    pub fn layer(&mut self, layer: u8) {
        self.bins.change_layer(layer);
    }

    /// How much of [`DrawList::CAPACITY_BYTES`] this frame has taken.
    pub const fn used_bytes(&self) -> usize {
        self.bins.taken_words() * size_of::<u32>()
    }

    /// Draws `frame` with its origin at `x`, `y`.
    #[inline(always)]
    pub fn sprite(&mut self, graphics: &Graphics<'_>, frame: FrameId, x: i32, y: i32) {
        observe([(frame, x, y)]);
        self.plain_sprite(graphics, frame, x, y);
    }

    /// Says whether it is on the screen.
    #[inline(always)]
    pub(super) fn plain_sprite(
        &mut self,
        graphics: &Graphics<'_>,
        frame: FrameId,
        x: i32,
        y: i32,
    ) -> bool {
        if let Some(stamp) = Stamp::of(graphics.frames, frame) {
            let (column, top) = (x.wrapping_add(stamp.column), y.wrapping_add(stamp.top));
            if !(0..WIDTH + TILE).contains(&column) {
                return false;
            }
            if (0..HEIGHT).contains(&top) {
                self.strips(stamp.strip.moved(0, column as u32), top as u32);
                return true;
            }
        }
        self.any_sprite(graphics, frame, x, y, Style::PLAIN)
    }

    /// Files a strip that starts on line `top` of the screen, cut in two if it crosses into the next band.
    #[inline(always)]
    fn strips(&mut self, whole: Strip, top: u32) {
        if self.bins.queues().push_strip(whole, top).is_none() {
            self.strips_in_new_chunks(whole, top);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn strips_in_new_chunks(&mut self, whole: Strip, top: u32) {
        let (band, band_row) = (top as usize / BAND_ROWS, top % BAND_ROWS as u32);
        let ([upper, lower], crosses) =
            (whole.cut(band_row), band_row as usize + whole.rows() > BAND_ROWS);
        let lost = self.bins.push(band, &[upper.0]).is_none()
            | (crosses && self.bins.push(band + 1, &[lower.0]).is_none());
        self.dropped = self.dropped.saturating_add(lost.into());
    }

    /// Files a frame of a few tiles as strips, which paint much faster than a command does.
    /// They take more room, so `None` sends the frame the other way once the list is half full,
    /// or while a batch holds some of it.
    fn several_strips(&mut self, shape: &Frame, left: i32, top: i32, area: Rect) -> Option<()> {
        let side = u32::from(MAX_SMALL_FRAME_PX);
        if shape.width_px.max(shape.height_px) > MAX_SMALL_FRAME_PX
            || shape.first_row >= Strip::ROW_LIMIT - side * side / TILE as u32
            || self.used_bytes() > self.open_bytes() / 2
            || self.bins.is_holding()
        {
            return None;
        }
        let (mut y, bottom) = (area.y as u32, (area.y + area.h) as u32);
        while y < bottom {
            let (band, band_row) = (y as usize / BAND_ROWS, y % BAND_ROWS as u32);
            let rows = (bottom - y).min(BAND_ROWS as u32 - band_row).min(TILE as u32);
            let (mut x, mut first_row) = (left, shape.first_row + (y as i32 - top) as u32);
            while x < area.x + area.w {
                if x > -TILE {
                    work::count(kinds::FILED_PIECES, 1);
                    let strip = Strip::new(first_row, 0, (x + TILE) as u32, rows - 1);
                    if self.bins.queues().push_placed(band, strip.moved(band_row, 0)).is_none() {
                        self.strips_in_new_chunks(strip, y);
                    }
                }
                (x, first_row) = (x + TILE, first_row + u32::from(shape.height_px));
            }
            y += rows;
        }
        Some(())
    }

    /// Draws `frame` flipped, recoloured or as a tint, with its origin at `x`, `y`.
    #[inline]
    pub fn styled(
        &mut self,
        graphics: &Graphics<'_>,
        frame: FrameId,
        x: i32,
        y: i32,
        style: Style,
    ) {
        if style == Style::PLAIN || style == Style::recolour(RemapId::IDENTITY) {
            self.sprite(graphics, frame, x, y);
        } else {
            observe([(frame, x, y)]);
            self.any_sprite(graphics, frame, x, y, style);
        }
    }

    /// Says whether it is on the screen.
    #[inline(never)]
    fn any_sprite(
        &mut self,
        graphics: &Graphics<'_>,
        id: FrameId,
        x: i32,
        y: i32,
        style: Style,
    ) -> bool {
        let Some((frame, shape)) = shape_of(graphics, id) else { return false };
        let _blame = work::blame(Cause::Frame(frame));
        work::count(kinds::FILED_FRAMES, 1);
        let [left, top] = sprites::corner(shape, style);
        let (left, top) = (x.saturating_add(left), y.saturating_add(top));
        let area = Rect::new(left, top, shape.width_px.into(), shape.height_px.into());
        let Some(area) = area.visible() else { return false };
        if style != Style::PLAIN || self.several_strips(shape, left, top, area).is_none() {
            self.command(area, Command::Sprite { frame, left, top, style });
        }
        true
    }

    /// Draws `frame` with its origin at `centre`: flipped, then scaled and rotated clockwise by
    /// `angle`. A `scale` under 1/64 draws nothing, and one over 64 counts as 64.
    #[doc(alias = "affine blit")]
    pub fn rotated(
        &mut self,
        graphics: &Graphics<'_>,
        frame: FrameId,
        centre: Vec2,
        angle: Angle,
        scale: Fx,
        style: Style,
    ) {
        observe([(frame, centre.pixel().0, centre.pixel().1)]);
        let _blame = work::blame(Cause::Frame(frame));
        work::count(kinds::FILED_TURNS, 1);
        if let Some((frame, shape)) = shape_of(graphics, frame)
            && let Some(transform) = affine::transform(shape, centre, angle, scale, style)
        {
            self.command(transform.area, Command::Rotated { frame, transform, style });
        }
    }

    /// Draws ASCII `text` with its top left corner at `x`, `y`, and says where it ends.
    pub fn text(
        &mut self,
        graphics: &Graphics<'_>,
        font: Name,
        mut x: i32,
        y: i32,
        text: &[u8],
        paint: Paint,
    ) -> i32 {
        let Some(font) = graphics.font(font) else { return x };
        work::count(kinds::GLYPHS, text.len());
        for &byte in text {
            let (frame, advance_px) = font.glyph(byte);
            self.styled(graphics, frame, x, y, Style { paint, ..Style::PLAIN });
            x = x.saturating_add(advance_px);
        }
        x
    }

    /// Draws the backdrop's front layers over all so far.
    pub fn front_layers(&mut self) {
        self.command(Rect::SCREEN, Command::FrontLayers);
    }

    /// Sets `area` to the index `colour`.
    pub fn fill(&mut self, area: Rect, colour: u8) {
        if let Some(area) = area.visible() {
            self.command(area, Command::Fill { area, colour });
        }
    }

    /// Remaps all so far in `area`.
    pub fn shade(&mut self, area: Rect, remap: RemapId) {
        if let Some(area) = area.visible() {
            self.command(area, Command::Shade { area, remap });
        }
    }

    /// Remaps all so far that is `radius_px` or further from the lamp.
    /// The three numbers are held within 2,047.
    pub fn darkness(&mut self, lamp_x: i32, lamp_y: i32, radius_px: i32, remap: RemapId) {
        let [x, y] = [lamp_x, lamp_y].map(|at| at.clamp(-MAX_LAMP_PX, MAX_LAMP_PX));
        let radius_px = radius_px.clamp(0, MAX_LAMP_PX) as u16;
        self.command(Rect::SCREEN, Command::Darkness { x, y, radius_px, remap });
    }

    /// Draws a ring that reaches `depth_px` in from `radius_px`. Its `colours` go from the outside
    /// in, each over an equal area, and index 0 is clear. The centre and radius are held within 2,047.
    pub fn ring(&mut self, x: i32, y: i32, radius_px: i32, depth_px: u8, colours: Row) {
        let [x, y] = [x, y].map(|at| at.clamp(-MAX_LAMP_PX, MAX_LAMP_PX));
        let radius = radius_px.clamp(0, MAX_LAMP_PX);
        if let Some(area) = Rect::new(x - radius, y - radius, 2 * radius, 2 * radius).visible() {
            self.command(area, Command::Ring { x, y, radius_px: radius as u16, depth_px, colours });
        }
    }

    /// Scrolls the backdrop as for a camera that is `down_px` below the top of the world, from 0 to
    /// 32,767. Each layer rises by its `parallax_y` of that, until the next [`DrawList::begin`].
    pub fn scroll_down(&mut self, down_px: i32) {
        self.view.down_px = down_px.clamp(0, i16::MAX.into());
    }

    /// Moves the whole backdrop right by `dx` and down by `dy`, each held within 8 pixels.
    pub fn shake(&mut self, dx: i32, dy: i32) {
        self.view.shake_px = [dx, dy].map(|offset| offset.clamp(-MAX_SHAKE_PX, MAX_SHAKE_PX));
    }

    /// Mixes the whole frame's colours with `rgb`, wholly at 255, on top of any earlier fade.
    pub fn fade(&mut self, rgb: [u8; 3], amount: u8) {
        self.grade.fade(rgb, amount);
    }

    /// Mixes some of the palette with `rgb`, wholly at 255, before it is dimmed or faded. Index `n` is
    /// bit `n % 32` of word `n / 32` of `indices`. No pixel is touched.
    pub fn tint(&mut self, indices: [u32; 8], rgb: [u8; 3], amount: u8) {
        self.grade.tint = (rgb, amount, indices);
    }

    /// Darkens the stage's own palette indices, to black at 255.
    pub fn dim_stage(&mut self, amount: u8) {
        self.grade.stage_dimming = amount;
    }

    /// Shows the palette's `indices` in the colours that `remap` gives them. No pixel is touched.
    pub fn swap_colours(&mut self, indices: core::ops::Range<u8>, remap: RemapId) {
        self.grade.swap = ([indices.start, indices.end], remap);
    }

    /// Files `command` under each band of `area`, which is on the screen.
    #[inline(always)]
    pub(super) fn command(&mut self, area: Rect, command: Command<'_>) {
        command.encode(|words| {
            let mut lost = false;
            let bands =
                area.y as usize / BAND_ROWS..((area.y + area.h) as usize).div_ceil(BAND_ROWS);
            work::count(kinds::FILED_COMMANDS, bands.len());
            for band in bands {
                lost |= self.bins.push(band, words).is_none();
            }
            self.dropped = self.dropped.saturating_add(lost.into());
        });
    }
}

/// The frame `id`, or the placeholder. Its size is checked, so that positions fit a command.
fn shape_of<'a>(graphics: &Graphics<'a>, id: FrameId) -> Option<(FrameId, &'a Frame)> {
    let id = if id.of(graphics.frames).is_some() { id } else { FrameId::PLACEHOLDER };
    let shape = id.of(graphics.frames)?;
    (shape.width_px.max(shape.height_px) <= MAX_FRAME_PX).then_some((id, shape))
}

/// Does nothing, but in the build that makes a benchmark's frames.
#[inline(always)]
pub(super) fn observe(_sprites: impl IntoIterator<Item = (FrameId, i32, i32)>) {
    #[cfg(feature = "observe")]
    super::observed::note(_sprites);
}
